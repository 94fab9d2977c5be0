// Names, lists and merges the Parquet files of real time. Each table has a folder for each day. `log` has what the
// sources said, in numbered rows, and `matches` has the journey that each of those rows was about. `plan` has the
// timetable's calls. `state` and `flights` have what is now known of each journey and of each flight on VATSIM.
// `paths` has the ways that the journeys take, and `trails` the times that are inferred from positions on them.
import { existsSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Database } from '../base/database.js';
import { HOUR } from '../base/dates.js';
import { groupBy } from '../base/grouping.js';
import { noRows } from '../base/json-rows.js';
import { ParquetFolder } from '../base/parquet-folder.js';
import { namesAndTypes } from '../base/table-definitions.js';
import { FILED_TABLES, type FiledTable } from './tables.js';

const LOG_FORMAT = 3;

/** A file such as `log/day=2026-01-12/000000000001-000000000080.parquet`. */
export interface DayFile {
  path: string;
  day: string;
  /** The numbers in its name: those of its first and last row or, for the state and the trails, their versions. */
  first: number;
  last: number;
}

export function fileFor(table: FiledTable, day: string, ...numbers: number[]): string {
  const name = numbers.map((number) => String(number).padStart(12, '0')).join('-');
  return `${table}/day=${day}/${name}.parquet`;
}

/** The tables whose rows have the log's numbers. Their files are never changed, only merged into new ones. */
type NumberedTable = 'log' | 'matches' | 'trails';

interface FilesOfDay {
  current: DayFile[];
  /** Those whose rows are now in a merged file too. */
  merged: DayFile[];
}

/** The folder `observations/`: the log, with the plans and the state that belong to it. */
export class LogFiles extends ParquetFolder {
  readonly syntheticMarker: string;

  constructor(folder: string) {
    super(folder, LOG_FORMAT);
    this.syntheticMarker = join(this.folder, '_SYNTHETIC');
  }

  get isSynthetic(): boolean {
    return existsSync(this.syntheticMarker);
  }

  dayFiles(table: FiledTable): DayFile[] {
    return this.files(table).map((path) => {
      const [first = 0, last = first] = basename(path, '.parquet').split('-').map(Number);
      return { path, day: dirname(path).slice(-10), first, last };
    });
  }

  private scanAll(files: readonly DayFile[]): string {
    const paths = files.map(({ path }) => path);
    return this.scan(paths, 'union_by_name = true');
  }

  /** SQL for the rows in some of a table's files. A column that a file of an earlier format lacks is null. */
  rowsIn(table: FiledTable, files: readonly DayFile[]): string {
    const { columns } = FILED_TABLES[table];
    const empty = `(${noRows(namesAndTypes(columns))})`;
    if (files.length === 0) return empty;
    const names = columns.map(({ name }) => `"${name}"`);
    return `(select ${names} from (${empty} union all by name from ${this.scanAll(files)}))`;
  }

  private filesByDay(table: NumberedTable): FilesOfDay[] {
    return [...groupBy(this.dayFiles(table), ({ day }) => day).values()].map((files) => {
      const current: DayFile[] = [];
      const merged: DayFile[] = [];
      // A merged file sorts before its parts.
      for (const file of files.sort((a, b) => a.first - b.first || b.last - a.last)) {
        if (file.last > (current.at(-1)?.last ?? 0)) current.push(file);
        else merged.push(file);
      }
      return { current, merged };
    });
  }

  /** The files that together hold each row of a table once. */
  current(table: NumberedTable): DayFile[] {
    return this.filesByDay(table).flatMap(({ current }) => current);
  }

  /** The file that has the log's last row. */
  get latest(): DayFile | undefined {
    return this.current('log').sort((a, b) => b.last - a.last)[0];
  }

  remove(path: string): void {
    rmSync(join(this.folder, path), { force: true });
  }

  /** Removes a file that another has replaced, once the queries that were reading it have had some time to end. */
  removeReplaced(old: DayFile, replacement: DayFile, milliseconds: number): void {
    const replacedAt = statSync(join(this.folder, replacement.path)).mtimeMs;
    if (replacedAt >= Date.now() - milliseconds) return;
    try {
      this.remove(old.path);
    } catch (error) {
      // Windows may refuse to delete a file that a reader has open. The file no longer counts, and goes next time.
      const { code } = error as NodeJS.ErrnoException;
      if (code !== 'EBUSY' && code !== 'EPERM') throw error;
    }
  }

  /** Merges the files of each day into one, except those of today. The parts stay for an hour after that. */
  async compact(database: Database, table: NumberedTable, today: string): Promise<void> {
    for (const { current, merged } of this.filesByDay(table)) {
      const first = current[0];
      const last = current.at(-1);
      if (!first || !last || first.day === today) continue;
      if (first === last) {
        for (const part of merged) this.removeReplaced(part, first, HOUR);
      } else {
        const rows = `select * exclude (day) from ${this.scanAll(current)} order by number`;
        await this.write(database, fileFor(table, first.day, first.first, last.last), rows);
      }
    }
  }
}
