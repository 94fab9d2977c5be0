// Names, reads and writes the Parquet files of a history, which records how flights changed from one dump to the next.
// A dump's record has its name, time and other facts. Its listing is all of its legs, and is named by a digest. Its
// step is the file of what it changes.
import { existsSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Database, Parameters } from '../../base/database.js';
import { noRows } from '../../base/json-rows.js';
import { ParquetFolder } from '../../base/parquet-folder.js';
import type { RowOf } from '../../base/sql-files.js';
import { namesAndTypes } from '../../base/table-definitions.js';
import { type StoredTable, selectColumns, storedColumns } from './columns.js';
import type { Step } from './steps.js';

const HISTORY_FORMAT = 2;

export type DumpRecord = RowOf<'archive/history/dumps_in_order.sql'>;

/**
 * The history on disk. A backfill's workers each add a dump's record to `dumps/`, and all its legs to `_new/`.
 * Those listings are then folded: in the order of time, each is replaced by what it changes, in `changes/`.
 * A dump that has lost too many flights also gets a file in `verdicts/`. schemas/history.sql has the columns.
 */
export class HistoryFolder extends ParquetFolder {
  constructor(folder: string) {
    super(folder, HISTORY_FORMAT);
  }

  /** A leading underscore is replaced, since other engines pass over a file that has one. */
  recordFile = (dump: string, date: string): string => `dumps/dump_date=${date}/${dump.replace(/^_/, '-')}.parquet`;

  listingFile = (listing: string): string => `_new/${listing}.parquet`;

  stepOf = ({ dump_date, listing }: DumpRecord, id: string, base: string): Step => ({
    file: `changes/dump_date=${dump_date}/${listing}-${id}-${base}.parquet`,
    listing,
    id,
    base,
  });

  verdictFile = ({ file }: Step): string => file.replace('changes', 'verdicts');

  has = (file: string): boolean => existsSync(join(this.folder, file));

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
  writeRows(
    database: Database,
    table: StoredTable,
    file: string,
    source: string,
    parameters?: Parameters,
  ): Promise<void> {
    const columns = storedColumns(table).filter(({ name }) => name !== 'dump_date');
    return this.write(database, file, selectColumns(columns, source), parameters);
  }

  /** Shows some files of a table as the view `history_files.TABLE`, in place of those that it showed before. */
  async showFiles(database: Database, table: StoredTable, files: string[]): Promise<void> {
    const columns = storedColumns(table);
    const query = files.length > 0 ? selectColumns(columns, this.scan(files)) : noRows(namesAndTypes(columns));
    await database.run(`
      create schema if not exists history_files;
      create or replace view history_files.${table} as ${query}`);
  }

  /** Makes the table `history_dumps`, and gives its dumps in the order of time. */
  async loadDumps(database: Database): Promise<DumpRecord[]> {
    await this.showFiles(database, 'dumps', this.files('dumps'));
    await database.runFile('archive/history/history_dumps.sql');
    return database.rowsOf('archive/history/dumps_in_order.sql');
  }

  /** Removes a file, and its folder if that is left empty and no worker may be about to write in it. */
  remove(file: string): void {
    const path = join(this.folder, file);
    rmSync(path, { force: true });
    const folder = dirname(path);
    const isForWorkers = /^(dumps|_new)/.test(file);
    if (!isForWorkers && existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
  }
}

export const historyIn = (work: string): HistoryFolder => new HistoryFolder(join(work, 'history'));

export const hasHistory = (work: string): boolean => historyIn(work).files('dumps').length > 0;
