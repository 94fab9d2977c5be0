// Records real-time responses. What is new in them is appended to the log, and the tracker then applies those rows to
// what is known of each journey. `WatchState` is something else: the recorder's own bookkeeping in the workspace's
// ledger, such as where each airport's polling was left.
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Database } from '../base/database.js';
import { utcDate } from '../base/dates.js';
import { badInput } from '../base/failure.js';
import type { TimedResponse } from '../formats/live/observation.js';
import { claimWhenFree } from '../pipeline/claim.js';
import type { Invocation } from '../pipeline/invocation.js';
import { Ledger } from '../pipeline/ledger.js';
import { resourcesOf } from '../settings/resources.js';
import { LastValues } from './last-values.js';
import { fileFor, LogFiles } from './log-files.js';
import { type LogRow, writeLogRows } from './log-rows.js';
import { withCallsNamed } from './monitored-calls.js';
import { datasetIn } from './plan/stores.js';
import type { Tally } from './state/matches.js';
import { Tracker } from './state/tracker.js';
import { Fleet } from './vehicles/fleet.js';
import { type Progress, WatchState } from './watch-state.js';

/** The one writer of a workspace's observation log, and of the state that follows from it. */
export class Recorder {
  /** What each source last said of each thing, by which a change is told from a repeat. */
  private lastValues?: LastValues;
  /** The number of the log's last row. */
  private lastNumber = 0;
  /** The UTC day of the last response. */
  private day = '';
  private zoneAtStart = 'UTC';

  private constructor(
    private readonly database: Database,
    readonly files: LogFiles,
    readonly state: WatchState,
    readonly tracker: Tracker,
    readonly fleet: Fleet,
    private readonly release: () => void,
  ) {}

  /** A synthetic log starts afresh, and is never mixed with a real one. */
  static async open(invocation: Invocation, isSynthetic = false): Promise<Recorder> {
    const { workspace, given, signal } = invocation;
    const ledger = Ledger.open(workspace.ledger);
    const resources = resourcesOf(given.settings, workspace.folder, signal);
    const release = await claimWhenFree(workspace.ledger, 'watch', workspace.folder, resources);
    let database: Database | undefined;
    try {
      const state = new WatchState(ledger);
      const files = await prepareFolder(workspace.observations, state, isSynthetic);
      // Most of the files that it reads are soon replaced, and would only fill the cache.
      database = await Database.open(resources, { enable_external_file_cache: 'false' });
      const tracker = new Tracker(database, invocation, files);
      const fleet = new Fleet(given.settings['watch.maxPositionAge']);
      const recorder = new Recorder(database, files, state, tracker, fleet, release);
      recorder.zoneAtStart = (await datasetIn(invocation))?.time_zone ?? 'UTC';
      await recorder.tracker.catchUp();
      recorder.lastNumber = recorder.tracker.through;
      return recorder;
    } catch (error) {
      database?.close();
      release();
      throw error;
    }
  }

  /** The zone in which a source's times without an offset are read: the timetable's or, without one, UTC. */
  get timeZone(): string {
    return this.tracker.window?.plan.catalog.dataset?.timeZone ?? this.zoneAtStart;
  }

  /**
   * Appends what has changed, as one file, and applies it to the state. The responses are in time order.
   * `progressFor` is told how many rows each response gave, and gives what to note in the ledger with them.
   */
  async append(responses: readonly TimedResponse[], progressFor: (changes: number[]) => Progress): Promise<Tally> {
    const last = responses.at(-1);
    const at = last?.receivedAt ?? last?.at ?? 0;
    const named = await withCallsNamed(responses, this.tracker);
    const lastValues =
      this.lastValues ?? (await LastValues.of(this.database, this.files, utcDate(at), this.state.seen));
    // The last values are ahead of the log until its file is written. If that fails, they must be read anew.
    this.lastValues = undefined;
    const changes = named.map((response) => lastValues.changesIn(response));
    const rows = changes
      .flat()
      .map((change, index): LogRow => Object.assign(change, { number: this.lastNumber + index + 1 }));
    const progress = progressFor(changes.map(({ length }) => length));
    if (rows.length > 0) {
      const file = fileFor('log', utcDate(at), this.lastNumber + 1, this.lastNumber + rows.length);
      this.state.announce(file, progress);
      await writeLogRows(this.database, this.files, file, rows);
      this.lastNumber += rows.length;
    }
    this.lastValues = lastValues;
    this.state.save(progress);
    for (const response of responses) this.fleet.hear(response);
    this.fleet.forgetOld(at);
    const tally = await this.tracker.apply(rows);
    if (utcDate(at) !== this.day) {
      // A day that has been watched is planned, also if nothing has changed.
      await this.tracker.follow(at);
      this.day = utcDate(at);
      lastValues.forgetOld(at);
      await this.files.compact(this.database, 'log', this.day);
    }
    return tally;
  }

  async close(): Promise<void> {
    try {
      if (this.lastValues) this.state.seen = this.lastValues.repeated;
      await this.tracker.save();
    } finally {
      this.database.close();
      this.release();
    }
  }
}

/** Makes the log's folder if it is new, and finishes what a killed recorder left half done. */
async function prepareFolder(folder: string, state: WatchState, isSynthetic: boolean): Promise<LogFiles> {
  const found = new LogFiles(folder);
  if (found.exists && found.isSynthetic !== isSynthetic) {
    throw badInput(
      `${folder} holds a ${isSynthetic ? 'real' : 'synthetic'} log, and the two must not mix.\n` +
        'Use another workspace, or move that folder away.',
    );
  }
  if (isSynthetic) rmSync(folder, { recursive: true, force: true });
  const files = new LogFiles(folder);
  if (!files.exists) state.clear();
  await files.create();
  if (isSynthetic) writeFileSync(files.syntheticMarker, '');
  state.recover((file) => existsSync(join(folder, file)));
  return files;
}
