// Reads the table that the setting transfers names, which joins the stops of a merge's inputs.
import { unguarded } from '../../base/csv/write.js';
import { badInput } from '../../base/failure.js';
import type { TableRow } from '../../base/sql-files.js';
import { number, text } from '../../settings/kinds.js';
import type { Column } from './column.js';
import { readTypedTable } from './typed-table.js';
import type { OnNote } from './unknown-columns.js';

const FORBIDDEN = 'forbidden';
const MINUTES_IN_A_DAY = number(0, 1440);

/** In seconds. */
const minutes: Column<number | typeof FORBIDDEN> = {
  parse(cell: string): number | typeof FORBIDDEN | undefined {
    if (cell.toLowerCase() === FORBIDDEN) return FORBIDDEN;
    const amount = MINUTES_IN_A_DAY.parse(cell.replace(/ *min(utes?|utter)?\.?$/i, ''));
    return amount === undefined ? undefined : Math.round(amount * 60);
  },
  expects: `${MINUTES_IN_A_DAY.expects}, or ${FORBIDDEN}`,
  otherHeadings: /^(minutes?|minutter|minimum|time|tid)$/,
};

const stop: Column<string> = { ...text, parse: unguarded };

/** The table may be the rows of target.proposed_transfers, as `rutefly sql` saved them. */
const FORM = {
  required: { from_stop: stop, to_stop: stop },
  optional: { minutes },
  requiredHeadings: ['minutes'],
  ours: ['from_name', 'to_name', 'metres', 'remark'],
};

/** A row without minutes gives no transfer. It is kept, so that its walk is not proposed again. */
export function readTransfers(path: string, onNote?: OnNote): TableRow<'source.given_transfers'>[] {
  const seen = new Map<string, { line: number; minutes: unknown }>();
  return readTypedTable(path, FORM, onNote).flatMap(({ place, line, row: { from_stop, to_stop, minutes } }) => {
    const ends = JSON.stringify([from_stop, to_stop]).toLowerCase();
    const earlier = seen.get(ends);
    if (earlier && earlier.minutes !== minutes)
      throw badInput(`${place}: line ${earlier.line} has other minutes from ${from_stop} to ${to_stop}. Keep one.`);
    if (earlier) return [];
    seen.set(ends, { line, minutes });
    const minimum_seconds = typeof minutes === 'number' ? minutes : null;
    return { place, line, from_stop, to_stop, is_forbidden: minutes === FORBIDDEN, minimum_seconds };
  });
}
