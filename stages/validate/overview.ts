// Gathers the figures for the report's overview of the timetable: journeys by day, the map and the list of lines.
import { basename } from 'node:path';
import type { Database } from '../../base/database.js';
import { formatNamed } from '../../formats/formats.js';
import { notReadSentences } from '../../formats/planners/wording.js';
import { factsOf, type StageContext } from '../../pipeline/stage.js';
import { cutOffStops } from '../../timetable/travel/cut-off.js';
import { termsOf } from '../../timetable/travel/terms.js';
import type { Overview } from '../../validation/report/overview.js';
import { importFacts } from '../import/stage.js';
import { legs } from '../legs/stage.js';
import { load } from '../load/stage.js';
import { figuresIn, totalsOf } from '../totals.js';
import { write } from '../write/stage.js';
import type { Origin } from './origins.js';

/**
 * What the report shows of the run that made the delivery. It plays no part in whether that is valid. `origin`
 * has what differs between flights and an imported timetable.
 */
export async function overviewOf(database: Database, context: StageContext, origin: Origin): Promise<Overview> {
  const { records } = context;
  const { tests, notes } = context.standingTests();
  const warnings = Object.values(records).flatMap((record) => record?.warnings ?? []);
  const { dump, feed, format, isSynthetic = false } = factsOf(load, records) ?? {};
  const [time = null] = await database.texts(`select strftime((${origin.timeQuery}), '%Y-%m-%d %H:%M')`);
  // hops.sql and lines.sql read this temporary table, which counts the journeys of each pattern.
  await database.fillTemporary('stages/validate/overview/pattern_runs.sql');
  const hasFixes = Boolean(factsOf(legs, records)?.fixes);
  return {
    ...origin.account(records),
    input: { name: dump && basename(dump), format: feed ? `Avinor's ${feed} feed` : formatNamed(format).title, time },
    isSynthetic,
    totals: totalsOf(figuresIn(records)),
    notes: [...notes, ...warnings.map(({ message }) => message), ...notReadSentences(factsOf(write, records)?.notRead)],
    ownSql: Object.values(records).flatMap((record) => record?.ownSql?.map((path) => basename(path)) ?? []),
    tests,
    fixedRows: hasFixes ? await database.rowsOf('stages/validate/overview/fixed_rows.sql') : [],
    days: await database.rowsOf('stages/validate/overview/days.sql'),
    stops: await database.tableRows('target.stops', 'where latitude is not null order by id'),
    hops: await database.rowsOf('stages/validate/overview/hops.sql'),
    lines: await database.rowsOf('stages/validate/overview/lines.sql'),
    merge: importFacts(records)?.merge,
    cutOff: await cutOffStops(database, termsOf(context.settings)),
  };
}
