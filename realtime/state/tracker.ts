import { statSync } from 'node:fs';
import type { Database } from '../../base/database.js';
import { addDays, DAY, utcDate } from '../../base/dates.js';
import { counted, figure } from '../../base/wording.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { FILES } from '../../pipeline/workspace.js';
import type { LogFiles } from '../log-files.js';
import { type LogRow, logIn, readLogRows, recordingTime } from '../log-rows.js';
import { daysPlannedLate } from '../plan/stores.js';
import { StateFiles } from './files.js';
import { type Match, type Tally, tallyOf } from './matches.js';
import { DAYS_BACK, Window } from './window.js';

const ROWS_PER_BATCH = 20_000;

/** Saving takes at most this share of the time. A reader applies the log's later rows itself. */
const SAVING_SHARE = 0.05;
const MOST_UNSAVED_ROWS = 100_000;

/** Keeps the state of every call up with the log and the timetable. Only one may write to a folder. */
export class Tracker {
  private readonly state: StateFiles;
  /** The last one that was whole, for those who only read. */
  window?: Window;
  /** The timetable that it was made with. Unset when it must be made anew. */
  private timetable?: string;
  private matches: Match[] = [];
  private now = 0;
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

  private timetableNow(): string {
    const { ino, mtimeMs } = statSync(this.invocation.workspace.path(FILES.target), { throwIfNoEntry: false }) ?? {};
    return `${ino} ${mtimeMs}`;
  }

  private async latestTime(): Promise<number> {
    const { latest } = this.files;
    const [row] = latest
      ? await readLogRows(this.database, `from ${logIn(this.files, [latest])} where number = ${latest.last}`)
      : [];
    return row ? recordingTime(row) : 0;
  }

  /** Avinor's timestamps can be hours old, so the window does not go back for yesterday. */
  private async windowAt(now: number): Promise<Window> {
    const [day, timetable, last] = [utcDate(now), this.timetableNow(), this.window];
    this.now = now;
    if (last && timetable === this.timetable && day <= last.day && day >= addDays(last.day, -1)) return last;
    await this.save();
    this.window = await Window.open(this.database, this.invocation, this.state, now, await this.latestTime());
    this.timetable = timetable;
    if (day !== last?.day) await this.files.compact(this.database, 'matches', day);
    return this.window;
  }

  /** After a failure, memory may be ahead of the disk. All since the last save is then done again. */
  private async guarded<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      this.forget();
      throw error;
    }
  }

  private forget(): void {
    [this.timetable, this.matches, this.through] = [undefined, [], this.state.through];
    this.state.removeUnsaved();
  }

  private async applyInOrder(rows: readonly LogRow[]): Promise<Match[]> {
    const all: Match[][] = [];
    for (let start = 0; start < rows.length; ) {
      const day = Math.floor(recordingTime(rows[start] as LogRow) / DAY);
      let end = start;
      while (end < rows.length && Math.floor(recordingTime(rows[end] as LogRow) / DAY) === day) end += 1;
      const window = await this.windowAt(recordingTime(rows[start] as LogRow));
      const matches = await window.apply(rows.slice(start, end));
      this.matches = this.matches.concat(matches);
      this.through = (rows[end - 1] as LogRow).number;
      all.push(matches);
      start = end;
    }
    if (performance.now() >= this.savesAfter || this.matches.length >= MOST_UNSAVED_ROWS) await this.save();
    return all.flat();
  }

  /** Applies the rows of the log that the state lacks, up to a number. All are applied anew if a timetable has come for days that had none. */
  async catchUp(last = Infinity): Promise<void> {
    if (this.timetable === this.timetableNow() && last <= this.through) return;
    await this.guarded(async () => {
      const since = addDays(this.files.latest?.day ?? '9999-01-01', 1 - DAYS_BACK);
      if ((await daysPlannedLate(this.invocation, this.files, this.through, since)).length > 0) {
        this.state.clear();
        this.forget();
      }
      const files = this.files.current('log').sort((a, b) => a.first - b.first);
      const end = Math.min(last, this.files.latest?.last ?? 0);
      while (this.through < end) {
        const first = Math.max(this.through + 1, files.find((file) => file.last > this.through)?.first ?? 0);
        const upTo = Math.min(end, first + ROWS_PER_BATCH - 1);
        const some = files.filter((file) => file.first <= upTo && file.last >= first);
        const rows = await readLogRows(
          this.database,
          `from ${logIn(this.files, some)} where number between ${first} and ${upTo}`,
        );
        // The rows of one update belong together.
        const cut = upTo < end ? rows.findLastIndex(({ kind }) => kind === 'journey') : -1;
        await this.applyInOrder(cut > 0 ? rows.slice(0, cut) : rows);
        if (cut <= 0) this.through = upTo;
        this.invocation.observer?.progress?.(`the state, ${figure(this.through)} of ${counted(end, 'observation')}`);
      }
    });
  }

  /** Applies rows that have just been added to the log. */
  async apply(rows: readonly LogRow[]): Promise<Tally> {
    if (rows[0]) await this.catchUp(rows[0].number - 1);
    return tallyOf(await this.guarded(() => this.applyInOrder(rows)));
  }

  /** Takes up a new timetable or a new day. Without a time, it is that of the log's last row. */
  async follow(now?: number): Promise<Window> {
    if (this.timetable !== this.timetableNow()) await this.catchUp();
    return this.guarded(async () => {
      const window = await this.windowAt(now ?? (await this.latestTime()));
      if (performance.now() >= this.savesAfter) await this.save();
      return window;
    });
  }

  async save(): Promise<void> {
    const { window } = this;
    if (!window || !this.timetable) return;
    const changes = { state: window.journeys.changes, flights: window.tracks.changes };
    if (this.through === this.state.through && changes.state.length === 0) return;
    const started = performance.now();
    await this.state.save(this.database, this.through, window.day, this.matches, changes);
    this.matches = [];
    window.journeys.saved(this.now);
    window.tracks.saved();
    this.savesAfter = started + (performance.now() - started) / SAVING_SHARE;
  }
}
