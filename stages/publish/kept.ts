import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Database, sqlPath } from '../../base/database.js';
import { DAY, instantOfStamp, stampOf } from '../../base/dates.js';
import { digestFile } from '../../base/digest.js';
import { writeWhole } from '../../base/files/whole-file.js';
import { readSql } from '../../base/package.js';
import { ParquetFolder } from '../../base/parquet-folder.js';
import { osloDate } from '../../formats/avinor/flights.js';
import type { Workspace } from '../../pipeline/workspace.js';
import { attachTimetableFile } from '../import/attach-file.js';
import type { Publication } from './publications.js';

const FORMAT = 1;
const REFUSED = 'refused.parquet';

/** A publication goes by the second that it went out. */
export const secondOf = ({ uploadedAt }: Pick<Publication, 'uploadedAt'>): number =>
  Math.floor(Date.parse(uploadedAt) / 1000);

/** The last weeks' deliveries, each as it was sent and as a table of its legs, and the legs of the last that was refused. */
export class Kept {
  private readonly tables: ParquetFolder;

  constructor(private readonly workspace: Workspace) {
    this.tables = new ParquetFolder(join(workspace.published, '..'), FORMAT);
  }

  private path(file: string): string {
    return join(this.tables.folder, file);
  }

  private fileOf(second: number, ending: 'zip' | 'parquet'): string {
    return `${stampOf(1000 * second)}.${ending}`;
  }

  /** The publications whose legs are kept, oldest first. */
  get seconds(): number[] {
    const names = existsSync(this.tables.folder) ? readdirSync(this.tables.folder).sort() : [];
    return names.flatMap((name) => (instantOfStamp(name.replace(/\.parquet$/, '')) ?? Number.NaN) / 1000 || []);
  }

  /** Where a delivery is, if it is still there as it was sent. */
  zipOf(publication: Publication): string | undefined {
    return [this.path(this.fileOf(secondOf(publication), 'zip')), this.workspace.published].find(
      (path) => existsSync(path) && digestFile(path) === publication.digest,
    );
  }

  /** A query of one publication's legs, or of those that were last refused. */
  legsOf(second: number | 'refused'): string | undefined {
    const path = this.path(second === 'refused' ? REFUSED : this.fileOf(second, 'parquet'));
    return existsSync(path) ? `from read_parquet(${sqlPath(path)}, hive_partitioning = false)` : undefined;
  }

  async keep(database: Database, second: number, zip: string, legs: string): Promise<void> {
    await writeWhole(this.path(this.fileOf(second, 'zip')), readFileSync(zip));
    await this.tables.write(database, this.fileOf(second, 'parquet'), legs);
  }

  keepRefused(database: Database, legs: string): Promise<void> {
    return this.tables.write(database, REFUSED, legs);
  }

  /** Of those older than two days, only each day's last stays, and for `keep` at most. `spared` stay whatever their age. */
  prune(now: number, keep: number, spared: number[]): void {
    const { seconds } = this;
    const dayOf = (second?: number): string | undefined => (second ? osloDate(1000 * second) : undefined);
    for (const [index, second] of seconds.entries()) {
      const age = now - 1000 * second;
      if (spared.includes(second) || (age <= keep && (age <= 2 * DAY || dayOf(second) !== dayOf(seconds[index + 1]))))
        continue;
      for (const ending of ['zip', 'parquet'] as const) rmSync(this.path(this.fileOf(second, ending)), { force: true });
    }
    rmSync(this.path(REFUSED), { force: true });
  }
}

/** Puts the legs of a delivery that has no table of them in a new one, in memory. */
export async function readLegs(database: Database, zip: string, table: string): Promise<void> {
  try {
    await attachTimetableFile(database, zip);
    await database.run(`create table memory.${table} as ${readSql('stages/publish/take_offs.sql')}`);
  } finally {
    await database.run('detach database if exists source; detach database if exists target');
  }
}
