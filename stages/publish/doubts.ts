import { existsSync } from 'node:fs';
import type { Database } from '../../base/database.js';
import { wallClock } from '../../base/dates.js';
import { messageOf } from '../../base/failure.js';
import type { StageRecords } from '../../pipeline/stage.js';
import { withStores } from '../../pipeline/stores.js';
import type { Workspace } from '../../pipeline/workspace.js';
import type { Settings } from '../../settings/definitions.js';
import { datedTimetable } from '../../timetable/dated.js';
import { readTimetable } from '../../timetable/read.js';
import { readDelivery } from '../import/read-delivery.js';
import { blanks } from './blanks.js';
import { type Cancellation, losses } from './losses.js';
import type { Publication } from './publications.js';
import { missingAirports, olderThan, type Refusal, shortness } from './refusals.js';

const CANCELLATIONS = `
  select concat(airline, flight_number) as code, origin as airport,
    timezone('Europe/Oslo', departs_at::timestamptz)::date as date, epoch_ms(departs_at) as instant
  from target.dropped_rows join target.listings using (row_id)
  where reason = 'cancelled' and departs_at is not null`;

const LAST_DEPARTURE = `
  select epoch_ms(timezone(time_zone, max(date + to_seconds(departure)))) as instant
  from target.dated_journeys join target.passing_times using (journey_id), target.dataset group by time_zone`;

export const feedTimeIn = async (database: Database): Promise<string> =>
  (
    await database.row<{ time: string }>(
      "select strftime(published_at, '%Y-%m-%d %H:%M:%S') as time from target.dataset",
    )
  ).time;

/** The reasons to doubt a valid delivery, which `--force` overrules. */
export function doubts(
  workspace: Workspace,
  records: StageRecords,
  settings: Settings,
  lastOut: Publication | undefined,
  now: number,
): Promise<Refusal[]> {
  return withStores(workspace, async (database) => {
    const cancellations = await database.rows<Cancellation & { instant: number }>(CANCELLATIONS);
    const departures = [await database.row<{ instant: number }>(LAST_DEPARTURE), ...cancellations];
    const refusals = [
      ...shortness(
        departures.reduce((last, { instant }) => Math.max(last, instant), 0),
        now,
        settings,
      ),
      ...missingAirports(records),
      ...(await blanks(database, now, settings)),
      ...olderThan(await feedTimeIn(database), lastOut?.feedTime),
    ];
    if (!lastOut && !existsSync(workspace.published)) return refusals;

    const old = await readDelivery(workspace.published).catch(messageOf);
    if (typeof old === 'string')
      return [...refusals, { kind: 'shrunk', message: `It cannot be compared with the last delivery. ${old}` }];
    const current = await datedTimetable(await readTimetable(database));
    return [...refusals, ...losses(old, current, cancellations, wallClock(now), settings)];
  });
}
