import { mkdirSync, mkdtempSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { type Database, withDatabase } from '../base/database.js';
import { addDays } from '../base/dates.js';
import { tableOfObjects } from '../base/json-rows.js';
import { readSql } from '../base/package.js';
import { MOVED_BY } from '../formats/live/live-journey.js';
import type { Invocation } from '../pipeline/invocation.js';
import { Ledger } from '../pipeline/ledger.js';
import { attachAnyStores, withWorkDatabase } from '../pipeline/stores.js';
import { resourcesOf } from '../settings/resources.js';
import { LogFiles } from './log-files.js';
import { logIn } from './log-rows.js';
import { planIn } from './plan/files.js';
import { daysPlannedLate } from './plan/stores.js';
import { daysAround, pollsAround } from './polls.js';
import { StateFiles } from './state/files.js';

/** A reader changes nothing, so what the state lacks of the log is applied in a folder of links to the workspace's files. */
async function caughtUp(database: Database, invocation: Invocation, saved: StateFiles): Promise<StateFiles> {
  const { files, through } = saved;
  if ((files.latest?.last ?? 0) <= through && (await daysPlannedLate(invocation, files, through)).length === 0)
    return saved;
  const copy = new LogFiles(mkdtempSync(join(database.scratch, 'observations-')));
  for (const path of ['log', 'plan', 'matches', 'state', 'flights'].flatMap((table) => files.files(table))) {
    mkdirSync(dirname(join(copy.folder, path)), { recursive: true });
    symlinkSync(resolve(files.folder, path), join(copy.folder, path));
  }
  await saved.markIn(copy);
  const { Tracker } = await import('./state/tracker.js');
  await withDatabase(resourcesOf(invocation.given.settings, database.scratch, invocation.signal), async (own) => {
    const tracker = new Tracker(own, invocation, copy);
    await tracker.follow();
    await tracker.save();
  });
  return new StateFiles(copy);
}

const POLLS =
  '"at" varchar, outcome varchar, responses integer, changes integer, bad integer, errors varchar[], unread integer';

/** A journey's calls may be some days after its date, and a day's news a day before or after it in UTC. */
const [DATES_BEFORE, DAYS_BESIDE] = [3, 1];

/** Shows the log and its state as `observations.*`, and says whether there is one. With some days, only the files that bear on them are read. */
export async function attachObservations(
  database: Database,
  invocation: Invocation,
  { from = '1970-01-10', to = '9999-01-01' }: { from?: string; to?: string } = {},
): Promise<boolean> {
  const found = new LogFiles(invocation.workspace.observations);
  if (!found.exists) return false;
  const state = await caughtUp(database, invocation, new StateFiles(found));
  const { files } = state;
  const dates = { first: addDays(from, -DATES_BEFORE), last: addDays(to, DAYS_BESIDE) };
  const [first, last] = [addDays(from, -DAYS_BESIDE), dates.last];
  const log = files.current('log').filter((file) => file.first <= state.through);
  const logDays = new Set(daysAround([...new Set(log.map(({ day }) => day))], first, last));
  await tableOfObjects(
    database,
    'poll_rows',
    POLLS,
    pollsAround(Ledger.read(invocation.workspace.ledger), first, last),
  );
  await database.run(`
    create schema observations;
    create table observations.polls as select "at"::timestamptz as polled_at, * exclude ("at") from poll_rows;
    create view observations.log as from ${logIn(
      files,
      log.filter(({ day }) => logDays.has(day)),
    )};
    create view observations.plan as from ${planIn(
      files,
      files.dayFiles('plan').filter(({ day }) => day >= dates.first && day <= dates.last),
    )};
    create view match_rows as from ${state.matches((day) => day >= first && day <= last)};
    create view state_rows as from ${state.rows('state', dates)};
    create view flight_rows as from ${state.rows('flights', dates)};
    create macro moved_by() as ${MOVED_BY};
    ${readSql('realtime/views.sql')}`);
  return true;
}

/** Does `work` with a workspace's log and stores to query. */
export const withObservations = <Result>(
  invocation: Invocation,
  work: (database: Database) => Promise<Result>,
  days?: { from?: string; to?: string },
): Promise<Result> =>
  withWorkDatabase(invocation, async (database) => {
    await attachAnyStores(database, invocation.workspace);
    await attachObservations(database, invocation, days);
    return work(database);
  });
