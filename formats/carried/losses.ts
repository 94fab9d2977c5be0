// Counts what an output format leaves out of a timetable, with queries that are made from the list in columns.ts.
import { type Database, sqlString } from '../../base/database.js';
import { groupBy } from '../../base/grouping.js';
import { OUTPUT_FORMATS, type OutputFormat, type OutputFormatName, vocabularyOf } from '../formats.js';
import { COLUMN_ENTRIES } from './entries.js';
import type { Loss } from './verdicts.js';

/**
 * What a format loses of one column. `what` is the key that it is counted under, such as "notices". `where` is SQL that
 * picks the rows that lose something, and `each` is SQL for how many things such a row loses.
 */
type ColumnLoss = Required<Loss> & { table: string; column: string };

function columnLossesOf(format: OutputFormatName): ColumnLoss[] {
  return COLUMN_ENTRIES.flatMap(({ table, column, entry }) => {
    const { loss } = entry[format];
    if (!loss) return [];
    return { table, column, what: loss.what, where: loss.where ?? 'true', each: loss.each ?? '1' };
  });
}

/** SQL for the number of things that are lost under one key in one table. */
function totalOf(losses: ColumnLoss[]): string {
  // A condition that several columns share is tested once, since it may have a subquery.
  const conditions = [...groupBy(losses, ({ where }) => where)].map(([where, some]) => {
    const isAnyFilled = some.map(({ column }) => `"${column}" is not null`).join(' or ');
    return `(${isAnyFilled}) and (${where})`;
  });
  return `coalesce(sum(${losses[0]?.each}) filter (${conditions.join(' or ')}), 0)`;
}

/** A query of one row, with a total for each key that one table's columns have. */
function totalsIn(table: string, losses: ColumnLoss[]): string {
  const totals = [...groupBy(losses, ({ what }) => what)].map(([what, some]) => `${sqlString(what)}: ${totalOf(some)}`);
  return `select to_json({${totals.join(', ')}})::varchar from ${table}`;
}

/**
 * How many there are of each thing in a timetable that a format has no place for, the most numerous first.
 * The database comes from `inTimetable`.
 */
export async function lossesIn(database: Database, format: OutputFormatName): Promise<Record<string, number>> {
  const output: OutputFormat = OUTPUT_FORMATS[format];
  const { modes, submodes } = await vocabularyOf(output);
  await output.prepareLosses?.(database);
  const totals = new Map<string, number>();
  for (const [table, losses] of groupBy(columnLossesOf(format), ({ table }) => table)) {
    const [row = '{}'] = await database.texts(totalsIn(table, losses), { modes, submodes });
    for (const [what, total] of Object.entries(JSON.parse(row)))
      totals.set(what, (totals.get(what) ?? 0) + Number(total));
  }
  const found = [...totals].filter(([, total]) => total > 0);
  found.sort(([what, total], [otherWhat, otherTotal]) => otherTotal - total || what.localeCompare(otherWhat, 'en'));
  return Object.fromEntries(found);
}
