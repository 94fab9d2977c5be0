// The sentences that sum up a validation, in the terminal and in the reports.
import { EXIT, type ExitStatus } from '../../base/failure.js';
import { counted, figure, listed } from '../../base/wording.js';
import type { Comparison, Verdict } from '../report.js';

export const uncapitalised = (text: string): string => text.replace(/^./, (first) => first.toLowerCase());

/** A report gives the reason for each thing that was not checked. These titles would be unclear without it. */
const CLEARER_TITLES: Record<string, string> = {
  'The schema version asked for': 'the schema version that the files declare',
  'Archive layout': "the zip's layout (this is not a zip)",
  'Other files': 'files whose names do not end in .xml',
  'The rest of unreadable files': 'what follows the fault in a file that cannot be read',
  'Whether quays exist': 'whether the quays exist (give --stops)',
  'The organisation register': 'whether Entur knows the authorities (give --organisations)',
};

/** Lists in one line what was not checked, from the `what` of each. */
export const gapsInBrief = (titles: string[]): string =>
  [...new Set(titles)].map((title) => CLEARER_TITLES[title] ?? uncapitalised(title)).join('; ');

/** If no error stands and the schema is missing, the fault is in the setup and not in the delivery. */
const lacksOnlySchema = ({ schema, errors, accepted }: Verdict): boolean =>
  schema === 'none' && errors === accepted.errors;

/**
 * A delivery is `valid` if it was checked against a schema and has no errors. Whether it `passed` also depends on the
 * user, who may accept some errors, or ask that warnings fail it.
 */
export function headline(verdict: Verdict): string {
  const { valid, passed } = verdict;
  if (valid) return passed ? 'Valid' : 'Valid, but failed on warnings';
  if (passed) return 'Passed with accepted errors';
  return lacksOnlySchema(verdict) ? 'Not fully checked' : 'Not valid';
}

export function toneOf(verdict: Verdict): 'good' | 'warning' | 'error' {
  const { valid, passed, errors } = verdict;
  if (valid && passed) return 'good';
  return errors > 0 && !passed && !lacksOnlySchema(verdict) ? 'error' : 'warning';
}

export function exitStatusOf(verdict: Verdict): 0 | ExitStatus {
  if (verdict.passed) return 0;
  return lacksOnlySchema(verdict) ? EXIT.badInput : EXIT.checkFailed;
}

/** Such as "2 errors (1 accepted), 5 warnings". */
export function tally({ errors, warnings, accepted }: Verdict): string {
  const part = (total: number, noun: string, ofThose: number): string =>
    ofThose > 0 ? `${counted(total, noun)} (${figure(ofThose)} accepted)` : counted(total, noun);
  return `${part(errors, 'error', accepted.errors)}, ${part(warnings, 'warning', accepted.warnings)}`;
}

function schemasOf({ schema, schemas }: Verdict): string {
  if (schema === 'none') return 'but the XSD was not checked';
  if (schema === 'contract') return "against rutefly's own, narrower schema, not the official XSD";
  const names = schemas.map(({ name, version }) => (version ? `${name}, version ${version}` : name));
  return `against the official XSD${names.length > 0 ? ` (${names.join('; ')})` : ''}`;
}

/** Says which profile and schema were used, and warns that errors which the user accepts are still errors to others. */
export function checksMade(verdict: Verdict): string {
  const { profile, accepted } = verdict;
  const judge = /^(entur|sweden|finland)/.test(profile) ? 'Entur' : 'Anyone who validates it';
  const caveat = accepted.errors > 0 ? ` ${judge} would still reject it.` : '';
  return `Checked under the profile ${profile}, ${schemasOf(verdict)}.${caveat}`;
}

/** Such as "2 new, 5 fixed". Findings that may be gone only because less was checked are not called fixed. */
export function changeCounts({ new: added, fixed, doubted }: Pick<Comparison, 'new' | 'fixed' | 'doubted'>): string {
  const unsure = Object.values(doubted).reduce((total, { count }) => total + count, 0);
  const counts = `${figure(added)} new, ${figure(fixed - unsure)} fixed`;
  return unsure > 0 ? `${counts}, ${figure(unsure)} no longer found` : counts;
}

export const lessChecked = (unchecked: string[]): string =>
  `may still be there, since this was not checked: ${gapsInBrief(unchecked)}.`;

/** Says what has changed since the report that --baseline names, such as "Since the baseline: 2 new, 5 fixed." */
export function comparedLine(comparison: Comparison): string {
  const line = `Since the baseline: ${changeCounts(comparison)}.`;
  const codes = Object.keys(comparison.doubted);
  const unchecked = Object.values(comparison.doubted).flatMap((doubt) => doubt.unchecked);
  return codes.length > 0 ? `${line} The findings of ${listed(codes, 5)} ${lessChecked(unchecked)}` : line;
}
