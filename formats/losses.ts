import type { Database } from '../base/database.js';
import { readSql } from '../base/package.js';
import type { OutputFormat } from './formats.js';
import { SUBMODE_ELEMENTS } from './netex/nordic-modes.js';

/** How many there are of each thing in a timetable that a format has no place for. The database comes from `inTimetable`. */
export async function lossesIn(database: Database, { losses }: OutputFormat): Promise<Record<string, number>> {
  const query = losses.map((file) => `(${readSql(file)})`).join(' union all ');
  const rows = await database.rows<{ what: string; total: number }>(
    `from (${query}) where total > 0 order by total desc, what`,
    query.includes('$submodes') ? { submodes: [...SUBMODE_ELEMENTS.keys()].join(' ') } : undefined,
  );
  return Object.fromEntries(rows.map(({ what, total }) => [what, total]));
}
