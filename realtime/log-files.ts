import { existsSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Database } from '../base/database.js';
import { HOUR } from '../base/dates.js';
import { groupBy } from '../base/grouping.js';
import { ParquetFolder } from '../base/parquet-folder.js';

const LOG_FORMAT = 2;

/** A file of `table/day=YYYY-MM-DD/`. Its name has one number, or the first and last of some. */
export interface DayFile {
  path: string;
  day: string;
  first: number;
  last: number;
}

export const fileFor = (table: string, day: string, ...numbers: number[]): string =>
  join(table, `day=${day}`, `${numbers.map((number) => String(number).padStart(12, '0')).join('-')}.parquet`);

/** The tables whose rows have the numbers of the log's. Each file is named by those of its first and last row, and is never changed. */
type Numbered = 'log' | 'matches';

/** The observation log on disk, with the plans and the state that belong to it. */
export class LogFiles extends ParquetFolder {
  readonly syntheticMarker: string;

  constructor(folder: string) {
    super(folder, LOG_FORMAT);
    this.syntheticMarker = join(this.folder, '_SYNTHETIC');
  }

  get isSynthetic(): boolean {
    return existsSync(this.syntheticMarker);
  }

  dayFiles(table: string): DayFile[] {
    return this.files(table).map((path) => {
      const [first = 0, last = first] = basename(path, '.parquet').split('-').map(Number);
      return { path, day: dirname(path).slice(-10), first, last };
    });
  }

  /** SQL for the rows of some files, with all the columns of `empty`. Those of an earlier format lack some. */
  rowsOf(files: readonly Pick<DayFile, 'path'>[], empty: string): string {
    if (files.length === 0) return `(${empty})`;
    return `((${empty}) union all by name from ${this.scan(
      files.map(({ path }) => path),
      'union_by_name = true',
    )})`;
  }

  /** Each day's files, apart from those that a merged file now covers. */
  private days(table: Numbered): { current: DayFile[]; covered: DayFile[] }[] {
    return [...groupBy(this.dayFiles(table), ({ day }) => day).values()].map((ofDay) => {
      const [current, covered]: [DayFile[], DayFile[]] = [[], []];
      for (const file of ofDay.sort((a, b) => a.first - b.first || b.last - a.last))
        (file.last > (current.at(-1)?.last ?? 0) ? current : covered).push(file);
      return { current, covered };
    });
  }

  /** The files that hold each row once. */
  current(table: Numbered): DayFile[] {
    return this.days(table).flatMap(({ current }) => current);
  }

  /** The file that has the log's last row. */
  get latest(): DayFile | undefined {
    return this.current('log').sort((a, b) => b.last - a.last)[0];
  }

  remove(path: string): void {
    rmSync(join(this.folder, path), { force: true });
  }

  isOlderThan = ({ path }: DayFile, milliseconds: number): boolean =>
    statSync(join(this.folder, path)).mtimeMs < Date.now() - milliseconds;

  /** Merges the files of each day but one. The parts stay for an hour, for queries that are reading them. */
  async compact(database: Database, table: Numbered, today: string): Promise<void> {
    for (const { current, covered } of this.days(table)) {
      const [first, last] = [current[0], current.at(-1)] as [DayFile, DayFile];
      if (first.day === today) continue;
      if (first !== last) {
        const rows = this.scan(
          current.map(({ path }) => path),
          'union_by_name = true',
        );
        await this.write(
          database,
          fileFor(table, first.day, first.first, last.last),
          `select * exclude (day) from ${rows} order by number`,
        );
      } else if (covered.length > 0 && this.isOlderThan(first, HOUR)) for (const { path } of covered) this.remove(path);
    }
  }
}
