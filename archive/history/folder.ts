import { existsSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Database } from '../../base/database.js';
import { ParquetFolder } from '../../base/parquet-folder.js';

const HISTORY_FORMAT = 2;

/** A row of `dumps/`. */
export interface DumpRecord {
  dump: string;
  dump_time: string;
  dump_date: string;
  first_departure: string | null;
  last_departure: string | null;
  /** Digests of the dump's legs with this row's facts, and of its legs alone. */
  listing: string;
  legs_digest: string;
  /** The Oslo dates that it lists or covers. */
  first_date: string | null;
  last_date: string | null;
}

/** A file of `changes/`: what one listing changes, after the step `base`. It is never rewritten, so a step's base is what it was. */
export interface Step {
  file: string;
  listing: string;
  id: string;
  base: string;
}

/** The base of a first step. */
export const NOTHING = 'start';

/**
 * The history on disk. A backfill's workers each add a file to `dumps/`, and a whole listing to `_new/`.
 * Those listings are then folded, in the order of time, into `changes/` and `verdicts/`.
 */
export class HistoryFolder extends ParquetFolder {
  constructor(folder: string) {
    super(folder, HISTORY_FORMAT);
  }

  /** Other engines pass over a file whose name starts with an underscore. */
  recordFile = (dump: string, date: string): string => `dumps/dump_date=${date}/${dump.replace(/^_/, '-')}.parquet`;

  wholeFile = (listing: string): string => `_new/${listing}.parquet`;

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

  /** Makes the table `name` of all dumps, with their positions in time. Two that have the same time and legs are one, as after a rename. */
  async loadDumps(database: Database, name: string): Promise<DumpRecord[]> {
    await database.run(`
      create or replace table ${name} as
      select *, row_number() over (order by dump_time, dump)::integer as position
      from (from ${this.scan(this.files('dumps'))} qualify row_number() over (partition by dump_time, legs_digest order by feed is null, dump) = 1)`);
    return database.rows(`select * exclude (settings) from ${name} order by position`);
  }

  remove(file: string): void {
    rmSync(join(this.folder, file), { force: true });
    // Workers write in the other folders, and must find them.
    const folder = dirname(join(this.folder, file));
    if (!/^(dumps|_new)/.test(file) && existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
  }
}

export const historyIn = (work: string): HistoryFolder => new HistoryFolder(join(work, 'history'));

export const hasHistory = (work: string): boolean => historyIn(work).files('dumps').length > 0;

/** A step and those that it is built on, oldest first. Nothing if one is lost. */
export function pathTo(step: Step, byId: ReadonlyMap<string, Step>): Step[] | undefined {
  const path = [step];
  for (let { base } = step; base !== NOTHING; ) {
    const earlier = byId.get(base);
    if (!earlier) return undefined;
    path.push(earlier);
    base = earlier.base;
  }
  return path.reverse();
}

export const stepsById = (steps: readonly Step[]): Map<string, Step> => new Map(steps.map((step) => [step.id, step]));

/** One step for each dump, if they have been folded as they stand. */
export function foldedSteps(dumps: readonly DumpRecord[], steps: readonly Step[]): Step[] | undefined {
  const byId = stepsById(steps);
  return steps
    .filter(({ listing }) => listing === dumps.at(-1)?.listing)
    .map((last) => pathTo(last, byId))
    .find((path) => path?.length === dumps.length && path.every(({ listing }, at) => listing === dumps[at]?.listing));
}
