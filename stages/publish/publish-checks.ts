import { existsSync } from 'node:fs';
import type { Database } from '../../base/database.js';
import { Failure } from '../../base/failure.js';
import type { Call } from '../../pipeline/call.js';
import type { StageRecords } from '../../pipeline/stage.js';
import { attachAnyStores, withWorkDatabase } from '../../pipeline/stores.js';
import { attachTimetableFile, setAside } from '../import/attach-file.js';
import { blanks } from './blanks.js';
import { losses } from './losses.js';
import type { Publication } from './publications.js';
import { missingAirports, olderThan, type Refusal, tooShort } from './refusals.js';

const LAST_DEPARTURE = `
  select max(epoch_ms(departs_at)) as instant from (
    select timezone(time_zone, max(date + to_seconds(departure))) as departs_at
    from target.dated_journeys join target.passing_times using (journey_id), target.dataset group by time_zone
    union all
    select departs_at::timestamptz from target.dropped_rows join target.listings using (row_id) where reason = 'cancelled')`;

export const feedTimeIn = async (database: Database): Promise<string> =>
  (
    await database.row<{ time: string }>(
      "select strftime(published_at, '%Y-%m-%d %H:%M:%S') as time from target.dataset",
    )
  ).time;

/** Attaches the last delivery as `published`, or says why it cannot be read. */
async function attachPublished(database: Database, path: string): Promise<string | undefined> {
  try {
    await attachTimetableFile(database, path);
    await setAside(database, 'published');
    return undefined;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    await database.run('detach database if exists source; detach database if exists target');
    return error.message;
  }
}

/** The reasons to hold back a valid delivery, which `--force` overrules. */
export const publishChecks = (
  call: Call,
  records: StageRecords,
  lastOut: Publication | undefined,
  now: number,
): Promise<Refusal[]> =>
  withWorkDatabase(call, async (database) => {
    const {
      workspace,
      given: { settings },
    } = call;
    const hasPublished = lastOut !== undefined || existsSync(workspace.published);
    const unreadable = hasPublished ? await attachPublished(database, workspace.published) : undefined;
    await attachAnyStores(database, workspace);
    const refusals = [
      ...tooShort((await database.row<{ instant: number }>(LAST_DEPARTURE)).instant, now, settings),
      ...missingAirports(records),
      ...(await blanks(database, now, settings)),
      ...olderThan(await feedTimeIn(database), lastOut?.feedTime),
    ];
    if (unreadable)
      refusals.push({ kind: 'shrunk', message: `It cannot be compared with the last delivery. ${unreadable}` });
    else if (hasPublished) refusals.push(...(await losses(database, now, settings)));
    return refusals;
  });
