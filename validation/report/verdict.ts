import { counted } from '../../base/wording.js';
import type { Verdict } from '../report.js';

export const headline = ({ valid, errors }: Verdict): string =>
  valid ? 'Valid' : errors > 0 ? 'Not valid' : 'Not fully checked';

export const tally = ({ errors, warnings }: Verdict): string =>
  `${counted(errors, 'error')}, ${counted(warnings, 'warning')}`;

const CHECKS = {
  official: "Checked against the official XSD and Entur's rules.",
  contract: "Checked against Entur's rules and rutefly's contract schema, not the official XSD.",
  epip: 'Checked as EPIP, against its schema.',
  none: "Checked against Entur's rules only: the XSD was not checked.",
};

export const checksMade = ({ schema }: Verdict): string => CHECKS[schema];
