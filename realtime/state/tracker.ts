// The real-time log has a numbered row for each new thing that a source has said. The state is what is known of each
// journey once those rows are applied in order. A `Window` holds the state of the dates around one day in memory.
import type { Database } from '../../base/database.js';
import { addDays, DAY, utcDate } from '../../base/dates.js';
import { counted, figure } from '../../base/wording.js';
import type { Invocation } from '../../pipeline/invocation.js';
import type { DayFile, LogFiles } from '../log-files.js';
import { type LogRow, readLogRows, recordingTime } from '../log-rows.js';
import { daysPlannedLate, timetableVersion } from '../plan/stores.js';
import { StateFiles } from './files.js';
import { type Match, type Tally, tallyOf } from './matches.js';
import { DAYS_BACK, Window } from './window.js';

const ROWS_PER_BATCH = 20_000;

/** Saving takes at most this share of the time. A reader applies the log's later rows itself. */
const SAVING_SHARE = 0.05;
const MOST_UNSAVED_ROWS = 100_000;

/** Splits rows into runs that were recorded on the same UTC day. */
function runsOfOneDay(rows: readonly LogRow[]): [LogRow, ...LogRow[]][] {
  const dayOf = (row: LogRow): number => Math.floor(recordingTime(row) / DAY);
  const runs: [LogRow, ...LogRow[]][] = [];
  for (const row of rows) {
    const run = runs.at(-1);
    if (run && dayOf(run[0]) === dayOf(row)) run.push(row);
    else runs.push([row]);
  }
  return runs;
}

/** Keeps the state up to date with the log and the timetable, and saves it. Only one tracker may write to a folder. */
export class Tracker {
  private readonly state: StateFiles;
  /** The dates that are in memory. It is replaced only when the next is ready, so it can be read at any time. */
  window?: Window;
  /** Identifies the timetable that the window was made with. It is unset when the window must be made anew. */
  private timetable?: string;
  /** The journey and call that each applied row was about, for the rows since the last save. */
  private matches: Match[] = [];
  private now = 0;
  /** The next save waits until `performance.now()` has passed this. */
  private savesAfter = 0;
  /** The number of the last row of the log that is in the state. */
  through: number;

  constructor(
    private readonly database: Database,
    private readonly invocation: Invocation,
    private readonly files: LogFiles,
  ) {
    this.state = new StateFiles(files);
    this.state.removeUnsaved();
    this.through = this.state.through;
  }

  /** When the log's last row was recorded. */
  private async latestTime(): Promise<number> {
    const { latest } = this.files;
    if (!latest) return 0;
    const log = this.files.rowsIn('log', [latest]);
    const [row] = await readLogRows(this.database, `${log} where number = $number`, { number: latest.last });
    return row ? recordingTime(row) : 0;
  }

  /** The window for an instant. Today's window serves for yesterday too, since Avinor's timestamps can be hours old. */
  private async windowAt(now: number): Promise<Window> {
    const day = utcDate(now);
    const timetable = timetableVersion(this.invocation);
    const last = this.window;
    this.now = now;
    if (last && timetable === this.timetable && day <= last.day && day >= addDays(last.day, -1)) return last;
    await this.save({ withOpenTrails: true });
    this.window = await Window.open(this.database, this.invocation, this.state, now, await this.latestTime());
    this.timetable = timetable;
    if (day !== last?.day)
      for (const table of ['matches', 'trails'] as const) await this.files.compact(this.database, table, day);
    return this.window;
  }

  /** If `work` fails, memory may be half changed. It is then dropped, and all since the last save is done again. */
  private async guarded<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      this.dropUnsaved();
      throw error;
    }
  }

  private dropUnsaved(): void {
    this.timetable = undefined;
    this.matches = [];
    this.through = this.state.through;
    this.state.removeUnsaved();
  }

  private async applyInOrder(rows: readonly LogRow[]): Promise<Match[]> {
    const all: Match[][] = [];
    for (const run of runsOfOneDay(rows)) {
      const window = await this.windowAt(recordingTime(run[0]));
      const matches = await window.apply(run);
      this.matches = this.matches.concat(matches);
      this.through = (run.at(-1) as LogRow).number;
      all.push(matches);
    }
    if (performance.now() >= this.savesAfter || this.matches.length >= MOST_UNSAVED_ROWS) await this.save();
    return all.flat();
  }

  /** Applies the next batch of the rows in `files` that the state lacks, but none after the number `end`. */
  private async applyNextBatch(files: readonly DayFile[], end: number): Promise<void> {
    const first = Math.max(this.through + 1, files.find((file) => file.last > this.through)?.first ?? 0);
    const last = Math.min(end, first + ROWS_PER_BATCH - 1);
    const needed = files.filter((file) => file.first <= last && file.last >= first);
    const batch = `${this.files.rowsIn('log', needed)} where number between $first and $last`;
    const rows = await readLogRows(this.database, batch, { first, last });
    // The rows of one update must be applied together, and the last update may go on in the next batch.
    const lastUpdateAt = last < end ? rows.findLastIndex(({ kind }) => kind === 'journey') : -1;
    if (lastUpdateAt > 0) {
      await this.applyInOrder(rows.slice(0, lastUpdateAt));
    } else {
      await this.applyInOrder(rows);
      this.through = last;
    }
  }

  /**
   * Applies the rows of the log that the state lacks, up to a number.
   * If a timetable has come for days that were recorded without one, the whole log is applied anew.
   */
  async catchUp(last = Infinity): Promise<void> {
    if (this.timetable === timetableVersion(this.invocation) && last <= this.through) return;
    await this.guarded(async () => {
      const rederivedFrom = addDays(this.files.latest?.day ?? '9999-01-01', 1 - DAYS_BACK);
      if ((await daysPlannedLate(this.invocation, this.files, this.through, rederivedFrom)).length > 0) {
        this.state.clear();
        this.dropUnsaved();
      }
      const files = this.files.current('log').sort((a, b) => a.first - b.first);
      const end = Math.min(last, this.files.latest?.last ?? 0);
      while (this.through < end) {
        await this.applyNextBatch(files, end);
        this.invocation.observer?.progress?.(`the state, ${figure(this.through)} of ${counted(end, 'observation')}`);
      }
    });
  }

  /** Applies rows that have just been added to the log. */
  async apply(rows: readonly LogRow[]): Promise<Tally> {
    if (rows[0]) await this.catchUp(rows[0].number - 1);
    return tallyOf(await this.guarded(() => this.applyInOrder(rows)));
  }

  /**
   * Gives the window for an instant, after taking up any new timetable.
   * The default is the time of the log's last row.
   */
  async follow(now?: number): Promise<Window> {
    if (this.timetable !== timetableVersion(this.invocation)) await this.catchUp();
    return this.guarded(async () => {
      const window = await this.windowAt(now ?? (await this.latestTime()));
      if (performance.now() >= this.savesAfter) await this.save();
      return window;
    });
  }

  /** To save the open trails takes long and is soon outdated, so it is done only when no more rows are to come. */
  async save({ withOpenTrails = false } = {}): Promise<void> {
    const { window } = this;
    if (!window || !this.timetable) return;
    const changes = { state: window.journeys.changes, flights: window.tracks.changes };
    const started = performance.now();
    const trails = window.trails.toSave(this.now, withOpenTrails);
    if (this.through === this.state.through && changes.state.length === 0 && trails.rows.length === 0) return;
    await this.state.save(this.database, this.through, window.day, this.matches, changes, trails);
    this.matches = [];
    window.saved(this.now);
    this.savesAfter = started + (performance.now() - started) / SAVING_SHARE;
  }
}
