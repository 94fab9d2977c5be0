// Opens the log and its state for a command that only reads, such as `sql` or `punctuality`.
// The log has what the real-time sources said, in numbered rows. The state is what is known of each journey from the
// rows up to the number `through`.
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { type Database, withDatabase } from '../base/database.js';
import { addDays } from '../base/dates.js';
import { tableOfObjects } from '../base/json-rows.js';
import { MOVED_BY } from '../formats/live/live-journey.js';
import type { Invocation } from '../pipeline/invocation.js';
import { Ledger } from '../pipeline/ledger.js';
import { attachAnyStores, withWorkDatabase } from '../pipeline/stores.js';
import { resourcesOf } from '../settings/resources.js';
import { LogFiles } from './log-files.js';
import { LogOverlay } from './log-overlay.js';
import { plannedCallsOn } from './plan/files.js';
import { daysPlannedLate } from './plan/stores.js';
import { daysAround, pollsAround } from './polls.js';
import type { Span } from './span.js';
import { StateFiles } from './state/files.js';
import { POLL_TYPES } from './tables.js';

/** The saved state may be behind the log. A reader changes nothing, so it applies the rest in a temporary folder. */
async function caughtUp(database: Database, invocation: Invocation, saved: StateFiles): Promise<StateFiles> {
  const { files, through } = saved;
  const hasAllRows = (files.latest?.last ?? 0) <= through && !saved.lacksTrails;
  if (hasAllRows && (await daysPlannedLate(invocation, files, through)).length === 0) return saved;
  const overlay = new LogOverlay(mkdtempSync(join(database.scratch, 'observations-')), files);
  await saved.markIn(overlay);
  const { Tracker } = await import('./state/tracker.js');
  await withDatabase(resourcesOf(invocation.given.settings, database.scratch, invocation.signal), async (own) => {
    const tracker = new Tracker(own, invocation, overlay);
    await tracker.follow();
    await tracker.save({ withOpenTrails: true });
  });
  return new StateFiles(overlay);
}

/** SQL for the rows of the log that the state has, on some UTC days and on the nearest recorded day on either side. */
function logAround({ files, through }: StateFiles, days: Span): string {
  const applied = files.current('log').filter(({ first }) => first <= through);
  const recordedDays = [...new Set(applied.map(({ day }) => day))];
  const wanted = new Set(daysAround(recordedDays, days.first, days.last));
  const chosen = applied.filter(({ day }) => wanted.has(day));
  return files.rowsIn('log', chosen);
}

/** A journey may still be running this many days after its operating date. */
const LONGEST_JOURNEY_DAYS = 3;

/** The local days that a reader asks about. */
interface Days {
  from?: string;
  to?: string;
}

/**
 * Shows the log and its state as `observations.*`, and tells whether there is a log.
 * If some days are named, only the files that bear on those are read.
 */
export async function attachObservations(
  database: Database,
  invocation: Invocation,
  { from = '1970-01-10', to = '9999-01-01' }: Days = {},
): Promise<boolean> {
  const files = new LogFiles(invocation.workspace.observations);
  if (!files.exists) return false;
  const state = await caughtUp(database, invocation, new StateFiles(files));
  // A local day overlaps the UTC day before it or the one after it.
  const utcDays = { first: addDays(from, -1), last: addDays(to, 1) };
  const dates = { first: addDays(from, -LONGEST_JOURNEY_DAYS), last: utcDays.last };
  const polls = pollsAround(Ledger.read(invocation.workspace.ledger), utcDays.first, utcDays.last);
  const pollRows = polls.map(({ at, ...poll }) => ({ polled_at: at, ...poll }));
  await tableOfObjects(database, 'poll_rows', POLL_TYPES, pollRows);
  await database.run(`
    create schema observations;
    create table observations.polls as from poll_rows;
    create view observations.log as from ${logAround(state, utcDays)};
    create view observations.plan as from ${plannedCallsOn(state.files, dates)};
    create view match_rows as from ${state.matches(utcDays)};
    create view state_rows as from ${state.rows('state', dates)};
    create view trail_rows as from ${state.trails(dates)};
    create view flight_rows as from ${state.rows('flights', dates)}`);
  await database.runFile('realtime/inference/trail_views.sql');
  await database.runFile('realtime/views.sql', { moved_by: MOVED_BY });
  await database.runFile('realtime/inference/unseen_view.sql');
  return true;
}

/** Does `work` with a workspace's log and stores to query. */
export const withObservations = <Result>(
  invocation: Invocation,
  work: (database: Database) => Promise<Result>,
  days?: Days,
): Promise<Result> =>
  withWorkDatabase(invocation, async (database) => {
    await attachAnyStores(database, invocation.workspace);
    await attachObservations(database, invocation, days);
    return work(database);
  });
