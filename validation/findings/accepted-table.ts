// Reads the table that --accept names. It has the columns rule, object, reason and expiry, or it is a report's
// findings.csv to which the user has added a reason and an expiry in some rows.
// Each row lets a rule's findings on one object pass validation until the expiry date.
import { readSpreadsheet, type Sheet } from '../../base/csv/spreadsheet.js';
import { unguarded } from '../../base/csv/write.js';
import { badInput } from '../../base/failure.js';
import { counted } from '../../base/wording.js';
import { type Column, mostly } from '../../formats/reference/column.js';
import { dateInCell } from '../../formats/reference/typed-dates.js';
import { typedRows } from '../../formats/reference/typed-table.js';
import { text } from '../../settings/kinds.js';
import { FINDINGS_HEADER } from './csv.js';

/** In place of an object, this accepts every finding of the rule. */
export const ANY_OBJECT = '*';

export interface AcceptedRow {
  /** The file and line. */
  place: string;
  rule: string;
  /** An id, a file's name or ANY_OBJECT. */
  object: string;
  reason: string;
  /** The last date on which the row holds. */
  expiry: string;
}

const idOrFile: Column<string> = { ...text, parse: unguarded };

const COLUMNS = {
  rule: text,
  object: idOrFile,
  reason: { ...text, otherHeadings: /^(why|grunn|begrunnelse|årsak)$/ },
  expiry: {
    ...text,
    otherHeadings: /^(expir.*|until|utløp.*|frist)$/,
    looksLike: (cells: string[]): boolean => mostly(cells, dateInCell),
  },
};

const OWN_TABLE = { required: {}, optional: COLUMNS, requiredHeadings: Object.keys(COLUMNS) };
const FINDINGS_TABLE = { required: {}, optional: { ...COLUMNS, code: text, file: idOrFile }, ours: FINDINGS_HEADER };

function completeRow(place: string, { rule, object, reason, expiry }: Partial<AcceptedRow>): AcceptedRow {
  if (!rule) throw badInput(`${place}: the rule is missing. Write its code, such as LINE_5.`);
  if (!object) throw badInput(`${place}: the object is missing. Write ${ANY_OBJECT} for any.`);
  if (!reason) throw badInput(`${place}: the reason is missing. Say why the finding may pass.`);
  if (!expiry) throw badInput(`${place}: the expiry is missing. Write a date such as 2026-01-31.`);
  const date = dateInCell(expiry);
  if (!date) throw badInput(`${place}: the expiry must be a date such as 2026-01-31, not "${expiry}".`);
  return { place, rule: rule.toUpperCase(), object, reason, expiry: date };
}

/** A row of findings.csv that the user has not filled in accepts nothing. */
function rowsOfFindings(sheet: Sheet, notes: string[]): AcceptedRow[] {
  const rows = typedRows(sheet, FINDINGS_TABLE, ({ message }) => notes.push(message));
  const filled = rows.filter(({ row }) => row.reason || row.expiry);
  if (filled.length < rows.length) {
    const unfilled = counted(rows.length - filled.length, 'row');
    notes.push(`${sheet.path}: nothing is accepted by ${unfilled} with no value in the columns reason and expiry.`);
  }
  return filled.map(({ place, row }) =>
    completeRow(place, { ...row, rule: row.rule ?? row.code, object: row.object ?? row.file }),
  );
}

export function readAcceptedTable(path: string): { rows: AcceptedRow[]; notes: string[] } {
  const isFindings = (names: string[]): boolean => names.includes('object') && names.includes('severity');
  const sheet = readSpreadsheet(path, { required: Object.keys(COLUMNS), optional: [], isAlsoHeader: isFindings });
  const notes: string[] = [];
  if (isFindings(sheet.header.names)) return { rows: rowsOfFindings(sheet, notes), notes };
  const rows = typedRows(sheet, OWN_TABLE, ({ message }) => notes.push(message));
  return { rows: rows.map(({ place, row }) => completeRow(place, row)), notes };
}
