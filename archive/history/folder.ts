// Names, reads and writes the Parquet files of a history, which records how flights changed from one dump to the next.
// A dump's record has its name, time and other facts. Its listing is all of its legs, and is named by a digest. Its
// step is the file of what it changes.
import { existsSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Database, Parameters } from '../../base/database.js';
import { noRows } from '../../base/json-rows.js';
import { ParquetFolder } from '../../base/parquet-folder.js';
import { namesAndTypes } from '../../base/table-definitions.js';
import { type StoredTable, selectColumns, storedColumns } from './columns.js';
import type { Series, Step } from './steps.js';

export const HISTORY_FORMAT = 3;

/** A leading underscore is replaced, since other engines pass over a file that has one. */
const fileNameOf = (dump: string): string => `${dump.replace(/^_/, '-')}.parquet`;

/**
 * The history on disk. A backfill's workers only add to it: a dump's record to `_new_dumps/`, and all its legs to
 * `_new/`. Those listings are then folded: in the order of time, what each changes is written to `changes/`, and a
 * dump that has lost too many flights also gets a file in `verdicts/`. Last, commit.ts moves the records to `dumps/`
 * and removes what has been replaced. schemas/history.sql has the columns.
 */
export class HistoryFolder extends ParquetFolder {
  /** The files that are missing or damaged. They count as absent until they are written again. */
  readonly unsound = new Set<string>();

  constructor(folder: string) {
    super(folder, HISTORY_FORMAT);
  }

  recordFile = (dump: string, date: string): string => `dumps/dump_date=${date}/${fileNameOf(dump)}`;

  newRecordFile = (dump: string): string => `_new_dumps/${fileNameOf(dump)}`;

  /** Whether a record's file is that of this dump. */
  isRecordOf = (file: string, dump: string): boolean => basename(file) === fileNameOf(dump);

  listingFile = (listing: string): string => `_new/${listing}.parquet`;

  stepOf = ({ dump_date, listing }: { dump_date: string; listing: string }, id: string, base: string): Step => ({
    file: `changes/dump_date=${dump_date}/${listing}-${id}-${base}.parquet`,
    listing,
    id,
    base,
  });

  verdictFile = ({ file }: Step): string => file.replace('changes', 'verdicts');

  path = (file: string): string => join(this.folder, file);

  has = (file: string): boolean => !this.unsound.has(file) && existsSync(this.path(file));

  /** Whether a dump's legs can be read: from a whole listing, or from the history's `series` of steps. */
  hasLegs = (listing: string, series: Series): boolean => series.has(listing) || this.has(this.listingFile(listing));

  override files(table: string): string[] {
    return super.files(table).filter((file) => !this.unsound.has(file));
  }

  get steps(): Step[] {
    return this.files('changes').map((file) => {
      const [listing = '', id = '', base = ''] = basename(file, '.parquet').split('-');
      return { file, listing, id, base };
    });
  }

  /** The files of those steps that have a verdict. */
  verdictFilesOf(steps: readonly Step[]): string[] {
    const existing = new Set(this.files('verdicts'));
    return steps.map(this.verdictFile).filter((file) => existing.has(file));
  }

  /** Writes one file of a table. `source` is what follows `from`, and has the table's columns by name. */
  async writeRows(
    database: Database,
    table: StoredTable,
    file: string,
    source: string,
    parameters?: Parameters,
  ): Promise<void> {
    const columns = storedColumns(table).filter(({ name }) => name !== 'dump_date');
    await this.write(database, file, selectColumns(columns, source), parameters);
    this.unsound.delete(file);
  }

  /** What to select some files of a table from. They may be of any format: a column that one lacks is null. */
  rowsOf(table: StoredTable, files: string[], ...options: string[]): string {
    const empty = noRows(namesAndTypes(storedColumns(table)));
    if (files.length === 0) return `(${empty})`;
    return `(${empty} union all by name from ${this.scan(files, 'union_by_name = true', ...options)})`;
  }

  /**
   * Shows some files of a table as the view `history_files.TABLE`, in place of those that it showed before. If all
   * `areCurrent`, which means of this format, a query need not open each of them to be planned.
   */
  async showFiles(database: Database, table: StoredTable, files: string[], areCurrent = false): Promise<void> {
    const source = areCurrent && files.length > 0 ? this.scan(files) : this.rowsOf(table, files);
    await database.run(`
      create schema if not exists history_files;
      create or replace view history_files.${table} as ${selectColumns(storedColumns(table), source)}`);
  }

  /** Removes a file, and its folder if that is left empty and no worker may be about to write in it. */
  remove(file: string): void {
    rmSync(this.path(file), { force: true });
    const folder = dirname(this.path(file));
    if (!file.startsWith('_') && existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
  }
}

export const historyIn = (work: string): HistoryFolder => new HistoryFolder(join(work, 'history'));

/** Whether a workspace has a history with any dump, or should have one. */
export function hasHistory(work: string): boolean {
  const history = historyIn(work);
  return (
    existsSync(history.path('_contents')) || ['dumps', '_new_dumps'].some((table) => history.files(table).length > 0)
  );
}
