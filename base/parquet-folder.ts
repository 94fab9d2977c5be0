import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import { type Database, type Parameters, sqlPath, sqlString } from './database.js';
import { newerFormat } from './failure.js';
import { placeWhole, writeWhole } from './files/whole-file.js';

/**
 * Tables that are kept as Hive-partitioned Parquet, in a folder that carries a format version. Other engines can read
 * them as they are. A file is named by its path inside the folder, with forward slashes on every system.
 */
export class ParquetFolder {
  private readonly formatFile: string;
  /** The format that the folder is marked with, if it exists. */
  found?: number;

  constructor(
    readonly folder: string,
    private readonly format: number,
  ) {
    this.formatFile = join(folder, '_format.json');
    if (this.exists) this.found = Number(/\d+/.exec(readFileSync(this.formatFile, 'utf8')));
    if (this.found && this.found > format) throw newerFormat(folder, this.found, format);
  }

  get exists(): boolean {
    return existsSync(this.formatFile);
  }

  /** Marks the folder with this release's format. */
  async create(): Promise<void> {
    if (this.found !== this.format) await writeWhole(this.formatFile, `{"format": ${this.format}}\n`);
    this.found = this.format;
  }

  /** Puts a query's rows in a file, whole or not at all. `file` is `table/key=value/name.parquet`. */
  async write(database: Database, file: string, query: string, parameters?: Parameters): Promise<void> {
    await this.create();
    await placeWhole(join(this.folder, file), (path) =>
      database.run(`copy (${query}\n) to ${sqlString(path)} (format parquet, compression zstd)`, parameters),
    );
  }

  /** A table's files, as paths inside the folder. */
  files(table: string): string[] {
    const folder = join(this.folder, table);
    if (!existsSync(folder)) return [];
    return readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => name.endsWith('.parquet'))
      .map((name) => `${table}/${name.replaceAll(sep, '/')}`)
      .sort();
  }

  /** SQL that reads some files. They are escaped, since DuckDB takes each for a pattern. */
  scan(files: string[], ...options: string[]): string {
    const paths = files.map((file) => sqlPath(resolve(this.folder, file)));
    return `read_parquet([${paths}], ${['hive_partitioning = true', ...options]})`;
  }
}
