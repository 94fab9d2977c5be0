import type { Severity } from '../severity.js';

/** One place where a delivery breaks a validation rule. `code` is the rule's code, such as LINE_2. */
export interface Finding {
  code: string;
  severity: Severity;
  file: string | null;
  /** Like `column`, where the element's start tag ends, or where the XML is broken. */
  line: number | null;
  column: number | null;
  objectId: string | null;
  message: string;
  /** Why it is to be expected, if it is. A rule whose findings are all expected gives no warnings. */
  expected?: string;
  /** The reason that the table of accepted findings gives for it. */
  accepted?: string;
  /** Whether the earlier report that --baseline names lacks this finding. It is unset without a baseline. */
  isNew?: boolean;
  /** The lines of XML around it, where a report is written. */
  excerpt?: { firstLine: number; lines: string[] };
}

export const placeOfFinding = ({ file, line, column }: Finding): string =>
  [file, line, column].filter((part) => part !== null).join(':');
