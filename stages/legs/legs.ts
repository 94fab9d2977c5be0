import { badInput } from '../../base/failure.js';
import { readSchema } from '../../base/table-definitions.js';
import { counted, figure } from '../../base/wording.js';
import { factsOf, type StageContext, type StageResult } from '../../pipeline/stage.js';
import { storeFlightDataset } from '../flight-dataset.js';
import { load } from '../load/stage.js';
import { changesToFeed } from './feed-changes.js';
import { applyFixes } from './fixes.js';
import type { Reason } from './reasons.js';
import { type LegsFacts, sqlFor } from './stage.js';
import { firstUnreadable, legWarnings } from './warnings.js';

export async function run(context: StageContext): Promise<StageResult<LegsFacts>> {
  const loaded = factsOf(load, context.records);
  const feed = loaded?.feed === 'status' ? 'status' : 'scheduled';
  const steps = await context.sqlSteps(readSchema('schemas/legs.sql'));
  const { database } = steps;
  await storeFlightDataset(database);
  const fixNames = await applyFixes(database, context, `${feed}_rows`);
  const hasExtraFlights = (await database.count('source.extra_flights')) > 0;
  await steps.fillSideBySide(sqlFor(feed, hasExtraFlights));

  const rows = await database.count(`source.${feed}_rows`);
  const legs = await database.count('target.legs');
  const reasons = await database.rows<{ reason: Reason; total: number }>(
    'select reason, count(*) as total from target.dropped_rows anti join target.extra_legs using (row_id) group by all order by total desc, reason',
  );
  const dropped: LegsFacts['dropped'] = Object.fromEntries(reasons.map(({ reason, total }) => [reason, total]));

  const { maxUnreadable } = context.settings;
  if ((dropped.unreadable ?? 0) * 100 > rows * maxUnreadable) {
    throw badInput(
      `${figure(dropped.unreadable ?? 0)} of ${counted(rows, 'row')} cannot be read, which is more than ${maxUnreadable}% (maxUnreadable).\nThe first is at ${await firstUnreadable(database)}.`,
    );
  }
  if (legs === 0) {
    const why = reasons.map(({ reason, total }) => `${figure(total)} ${reason}`).join(', ');
    throw badInput(
      `${loaded?.dump ?? 'The dump'} has nothing to publish: ${rows === 0 ? 'it lists no flights' : `every row was dropped (${why})`}.`,
    );
  }
  const { warnings, ...changes } = await changesToFeed(database, feed, fixNames, hasExtraFlights);
  return {
    rowsIn: rows,
    rowsOut: legs,
    facts: { dropped, ...changes },
    warnings: [...(await legWarnings(database, feed, dropped, context.settings)), ...warnings],
  };
}
