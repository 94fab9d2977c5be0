// Saves and reads the real-time state, which is what is now known of each journey after the log's rows are applied.
// Each of those rows also has a match, which says what journey and call it was found to be about.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Database } from '../../base/database.js';
import { MINUTE } from '../../base/dates.js';
import { writeWhole } from '../../base/files/whole-file.js';
import { groupBy } from '../../base/grouping.js';
import { tableOfObjects } from '../../base/json-rows.js';
import type { TableRow } from '../../base/sql-files.js';
import { type DayFile, fileFor, type LogFiles } from '../log-files.js';
import { isInSpan, type Span } from '../span.js';
import { storedTypesOf } from '../tables.js';
import type { Match } from './matches.js';

/** `state` holds journeys, and `flights` holds flights on VATSIM. Each has a file for each date and version. */
const STATE_TABLES = ['state', 'flights'] as const;

export type StateTable = (typeof STATE_TABLES)[number];

/** What has changed since the last save: for each id and date, its row, or nothing if it is gone. */
export type Changed = { id: string; date: string; row?: object }[];

export interface TrailsToSave {
  rows: Omit<TableRow<'trail_rows'>, 'version' | 'number'>[];
  /** Whether there are open trails that are not among them. */
  hasMore: boolean;
}

/** Which versions of the state's files count, and the number of the last row of the log that they have. */
interface Mark {
  version: number;
  through: number;
  /** Set if some open trails were not saved, so that a reader must work them out from the log. */
  lacksTrails?: boolean;
}

const MARK_FILE = '_state.json';

/** A query that is reading a file has this long to end. */
const KEPT_FOR_READERS = 10 * MINUTE;

/** A journey has all its calls in one row, so few are handed to DuckDB at a time. */
const ROWS_PER_BATCH = 500;

/**
 * The state on disk, which can always be made anew from the log and the plans. A save writes a new version of each date
 * that has changed, and then the mark in `_state.json`. So a save that is killed half way does not count.
 */
export class StateFiles {
  private readonly markFile: string;
  private mark: Mark = { version: 0, through: 0 };

  constructor(readonly files: LogFiles) {
    this.markFile = join(files.folder, MARK_FILE);
    if (existsSync(this.markFile)) this.mark = JSON.parse(readFileSync(this.markFile, 'utf8'));
  }

  /** The number of the last row of the log that the saved state has. */
  get through(): number {
    return this.mark.through;
  }

  get lacksTrails(): boolean {
    return this.mark.lacksTrails ?? false;
  }

  /** For each date, the versions of its file that have been saved, oldest first. */
  private versions(table: StateTable): DayFile[][] {
    const saved = this.files.dayFiles(table).filter(({ first: version }) => version <= this.mark.version);
    return [...groupBy(saved, ({ day }) => day).values()];
  }

  /** SQL for a table's rows on some dates. */
  rows(table: StateTable, dates: Span): string {
    const newest = this.versions(table).flatMap((versions) => versions.at(-1) ?? []);
    const chosen = newest.filter(({ day }) => isInSpan(day, dates));
    return this.files.rowsIn(table, chosen);
  }

  /** SQL for the matches that were saved on some UTC days. */
  matches(days: Span): string {
    const saved = this.files.current('matches').filter(({ day, last }) => last <= this.through && isInSpan(day, days));
    return this.files.rowsIn('matches', saved);
  }

  /** SQL for the rows of the trails of some dates. A save adds a file to these, and does not replace the last. */
  trails(dates: Span): string {
    const isWanted = ({ day, last }: DayFile): boolean => last <= this.mark.version && isInSpan(day, dates);
    return this.files.rowsIn('trails', this.files.current('trails').filter(isWanted));
  }

  /** Removes the files that a killed save left. They would otherwise count once a later save had raised the mark. */
  removeUnsaved(): void {
    const { files, mark } = this;
    for (const { path, last } of files.dayFiles('matches')) if (last > mark.through) files.remove(path);
    for (const table of [...STATE_TABLES, 'trails'] as const)
      for (const { path, last: version } of files.dayFiles(table)) if (version > mark.version) files.remove(path);
  }

  /** Writes a mark in a folder. By default that makes the same versions count there as here. */
  markIn({ folder }: LogFiles, mark = this.mark): Promise<void> {
    return writeWhole(join(folder, MARK_FILE), `${JSON.stringify(mark)}\n`);
  }

  clear(): void {
    rmSync(this.markFile, { force: true });
    this.mark = { version: 0, through: 0 };
    this.removeUnsaved();
  }

  /** Writes the next version of one date's file: the rows that it had, with the changed ones replaced or removed. */
  private async saveDate(database: Database, table: StateTable, date: string, changed: Changed): Promise<void> {
    const changedRows = changed.flatMap(({ row }) => row ?? []);
    await tableOfObjects(database, 'batch', storedTypesOf(table), changedRows, ROWS_PER_BATCH);
    const before = this.rows(table, { first: date, last: date });
    const rows = `from ${before} where id not in (select unnest($ids::json::varchar[])) union all from batch`;
    const ids = JSON.stringify(changed.map(({ id }) => id));
    await this.files.write(database, fileFor(table, date, this.mark.version + 1), rows, { ids });
  }

  private removeOldVersions(): void {
    for (const versions of STATE_TABLES.flatMap((table) => this.versions(table)))
      for (const [index, file] of versions.entries()) {
        const next = versions[index + 1];
        if (next) this.files.removeReplaced(file, next, KEPT_FOR_READERS);
      }
  }

  /** Saves what the log's rows up to the number `through` have changed. Their matches are filed under `day`. */
  async save(
    database: Database,
    through: number,
    day: string,
    matches: Match[],
    changes: Record<StateTable, Changed>,
    trails: TrailsToSave,
  ): Promise<void> {
    const { files } = this;
    if (matches.length > 0) {
      await tableOfObjects(database, 'batch', storedTypesOf('matches'), matches);
      await files.write(database, fileFor('matches', day, this.through + 1, through), 'from batch order by number');
    }
    for (const table of STATE_TABLES)
      for (const [date, changed] of groupBy(changes[table], (change) => change.date))
        await this.saveDate(database, table, date, changed);
    const mark = { version: this.mark.version + 1, through, lacksTrails: trails.hasMore };
    for (const [date, rows] of groupBy(trails.rows, (row) => row.date)) {
      const numbered = rows.map((row) => ({ ...row, version: mark.version, number: through }));
      await tableOfObjects(database, 'batch', storedTypesOf('trails'), numbered, ROWS_PER_BATCH);
      await files.write(database, fileFor('trails', date, mark.version), 'from batch');
    }
    await this.markIn(files, mark);
    this.mark = mark;
    this.removeOldVersions();
  }
}
