import { existsSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Database } from '../base/database.js';
import { HOUR } from '../base/dates.js';
import { groupBy } from '../base/grouping.js';
import { ParquetFolder } from '../base/parquet-folder.js';
import type { Workspace } from '../pipeline/workspace.js';

const LOG_FORMAT = 1;

interface LogFile {
  path: string;
  first: number;
  last: number;
}

const fileName = (folder: string, first: number, last: number): string =>
  join(folder, `${[first, last].map((number) => String(number).padStart(12, '0')).join('-')}.parquet`);

/** The observation log on disk. Each file is named by the numbers of its first and last row, and is never changed. */
export class LogFiles extends ParquetFolder {
  readonly syntheticMarker: string;

  constructor(workspace: Workspace) {
    super(workspace.observations, LOG_FORMAT);
    this.syntheticMarker = join(this.folder, '_SYNTHETIC');
  }

  get isSynthetic(): boolean {
    return existsSync(this.syntheticMarker);
  }

  nameFor(day: string, first: number, last: number): string {
    return fileName(join('log', `day=${day}`), first, last);
  }

  /** Each day's files, apart from those that a merged file now covers. */
  private days(): { current: LogFile[]; covered: LogFile[] }[] {
    const files = this.files('log').map(
      (path): LogFile => ({
        path,
        first: Number.parseInt(basename(path), 10),
        last: Number.parseInt(basename(path).slice(13), 10),
      }),
    );
    return [...groupBy(files, ({ path }) => dirname(path)).values()].map((ofDay) => {
      const [current, covered]: [LogFile[], LogFile[]] = [[], []];
      for (const file of ofDay.sort((a, b) => a.first - b.first || b.last - a.last))
        (file.last > (current.at(-1)?.last ?? 0) ? current : covered).push(file);
      return { current, covered };
    });
  }

  /** The files that hold each row once. */
  get log(): string[] {
    return this.days().flatMap(({ current }) => current.map(({ path }) => path));
  }

  get lastNumber(): number {
    return this.days().reduce((highest, { current }) => Math.max(highest, current.at(-1)?.last ?? 0), 0);
  }

  /** Merges the files of each day but the last. The parts stay for an hour, for queries that are reading them. */
  async compact(database: Database): Promise<void> {
    for (const { current, covered } of this.days().slice(0, -1)) {
      const [first, last] = [current[0], current.at(-1)] as [LogFile, LogFile];
      if (first !== last) {
        const query = `select * exclude (day) from ${this.scan(current.map(({ path }) => path))} order by number`;
        await this.write(database, fileName(dirname(first.path), first.first, last.last), query);
      } else if (covered.length > 0 && statSync(join(this.folder, first.path)).mtimeMs < Date.now() - HOUR) {
        for (const { path } of covered) rmSync(join(this.folder, path));
      }
    }
  }
}
