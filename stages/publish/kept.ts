// Keeps copies of the deliveries (NeTEx zips) that were published, for the checks of the next one and for a rollback.
// A leg is one take-off and landing of a flight.
import { constants, copyFileSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Database, sqlPath } from '../../base/database.js';
import { DAY, instantOfStamp, stampOf } from '../../base/dates.js';
import { digestFile } from '../../base/digest.js';
import { placeWhole, writeWhole } from '../../base/files/whole-file.js';
import { ParquetFolder } from '../../base/parquet-folder.js';
import { osloDate } from '../../formats/avinor/flights.js';
import { FILES, type Workspace } from '../../pipeline/workspace.js';
import type { Publication } from './publications.js';

const FORMAT = 1;
const REFUSED = 'refused.parquet';
const STORE = /^[0-9a-f]{32}\.duckdb$/;

/** A publication is known by the second that it went out, counted from 1970. */
export const secondOf = ({ uploadedAt }: Pick<Publication, 'uploadedAt'>): number =>
  Math.floor(Date.parse(uploadedAt) / 1000);

/**
 * The workspace's folder published/. It keeps the last weeks' deliveries, each as it was sent and as a table of its
 * legs, and the legs of the last delivery that was refused. schemas/published.sql has the columns. It also has a copy
 * of the target store of the last delivery, to compare the next one with.
 */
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

  /** The seconds of the publications whose legs are kept, oldest first. */
  get seconds(): number[] {
    const names = existsSync(this.tables.folder) ? readdirSync(this.tables.folder).sort() : [];
    const instants = names.flatMap((name) => instantOfStamp(name.replace(/\.parquet$/, '')) ?? []);
    return instants.map((instant) => instant / 1000);
  }

  /** The path of a publication's delivery, if a copy still has the bytes that were sent. */
  zipOf(publication: Publication): string | undefined {
    const copies = [this.path(this.fileOf(secondOf(publication), 'zip')), this.workspace.published];
    return copies.find((path) => existsSync(path) && digestFile(path) === publication.digest);
  }

  /** A query of one publication's legs, or of those that were last refused. */
  legsOf(second: number | 'refused'): string | undefined {
    const path = this.path(second === 'refused' ? REFUSED : this.fileOf(second, 'parquet'));
    return existsSync(path) ? `from read_parquet(${sqlPath(path)}, hive_partitioning = false)` : undefined;
  }

  /** Keeps a delivery that is going out. `legs` is a query of its legs. */
  async keep(database: Database, second: number, zip: string, legs: string): Promise<void> {
    await writeWhole(this.path(this.fileOf(second, 'zip')), readFileSync(zip));
    await this.tables.write(database, this.fileOf(second, 'parquet'), legs);
  }

  /** The copy of the target store that the delivery with this digest was written from, if it is kept. */
  storeOf(digest: string): string | undefined {
    return [this.path(`${digest}.duckdb`)].find(existsSync);
  }

  /** Keeps the workspace's target store, whose delivery has this digest, in place of any earlier one. */
  async keepStore(digest: string): Promise<void> {
    if (this.storeOf(digest)) return;
    for (const name of readdirSync(this.tables.folder)) if (STORE.test(name)) rmSync(this.path(name));
    await placeWhole(this.path(`${digest}.duckdb`), (partial) =>
      copyFileSync(this.workspace.path(FILES.target), partial, constants.COPYFILE_FICLONE),
    );
  }

  keepRefused(database: Database, legs: string): Promise<void> {
    return this.tables.write(database, REFUSED, legs);
  }

  /**
   * Deletes the publications that are older than `maxAge`, and after two days all but the last of each day.
   * Those in `spared` stay whatever their age. The legs of the refused delivery go too.
   */
  prune(now: number, maxAge: number, spared: number[]): void {
    const { seconds } = this;
    const dayOf = (second?: number): string | undefined => (second ? osloDate(1000 * second) : undefined);
    for (const [index, second] of seconds.entries()) {
      const age = now - 1000 * second;
      const isLastOfDay = dayOf(second) !== dayOf(seconds[index + 1]);
      const isWanted = age <= maxAge && (age <= 2 * DAY || isLastOfDay);
      if (isWanted || spared.includes(second)) continue;
      for (const ending of ['zip', 'parquet'] as const) rmSync(this.path(this.fileOf(second, ending)), { force: true });
    }
    rmSync(this.path(REFUSED), { force: true });
  }
}
