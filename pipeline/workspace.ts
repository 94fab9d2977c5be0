// Names the files and folders of a workspace, which is the folder that --work gives.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { digestFile } from '../base/digest.js';

/**
 * The DuckDB files: `source` has the input as it was read, and `target` has the timetable made from it. `own` is there
 * if the user has tables or tests of their own.
 */
export type StoreName = 'source' | 'target' | 'own';

/** The files that runs put in a workspace, by their path inside it. */
export const FILES = {
  source: 'source.duckdb',
  target: 'target.duckdb',
  own: 'own.duckdb',
  delivery: 'out/netex.zip',
  reportJson: 'out/report.json',
  reportHtml: 'out/report.html',
  reportJunit: 'out/report.junit.xml',
  findings: 'out/findings.csv',
  /** What the validation found. The reports are written again from it when the rest of the run has changed. */
  validation: 'out/.validation.json',
} as const;

export type WorkspaceFile = (typeof FILES)[keyof typeof FILES];
export type FileDigests = Partial<Record<WorkspaceFile, string>>;

export const isStore = (file: WorkspaceFile): boolean => file.endsWith('.duckdb');
export const isTimetableStore = (file: WorkspaceFile): boolean => file === FILES.source || file === FILES.target;
export const isReport = (file: WorkspaceFile): boolean => file.startsWith('out/') && file !== FILES.delivery;

/** The zip, where `path` is a workspace or a folder of outputs; otherwise `path` itself. */
export const deliveryIn = (path: string): string =>
  [join(path, FILES.delivery), ...(existsSync(join(path, 'report.json')) ? [join(path, 'netex.zip')] : [])].find(
    existsSync,
  ) ?? path;

/** A folder with the stores, a ledger and a delivery, which is the NeTEx zip. */
export class Workspace {
  /** The folder of the records of runs, publications and polls. */
  readonly ledger: string;
  /** Keeps what the last run made, if it failed. */
  readonly failed: string;
  /** Has the files of a run in progress. */
  readonly drafts: string;
  /** This file exists while the delivery is older than the stores. */
  readonly staleMarker: string;
  /** Where fetches put their dumps of Avinor's data, unless a setting names another folder. */
  readonly dumps: string;
  /** In a backfill, which converts an archive of old dumps, this has a folder for each dump. */
  readonly deliveries: string;
  /** In a backfill, this is the page about all the dumps. */
  readonly overview: string;
  /** The log of recorded real-time data. */
  readonly observations: string;
  /** In a merge, this has a workspace for each input. */
  readonly inputs: string;
  /** A copy of the delivery that last went out. */
  readonly published: string;

  constructor(readonly folder: string) {
    this.ledger = join(folder, 'ledger');
    this.failed = join(folder, 'failed');
    this.drafts = join(folder, '.drafts');
    this.staleMarker = join(folder, 'out', 'STALE.txt');
    this.dumps = join(folder, 'dumps');
    this.deliveries = join(folder, 'deliveries');
    this.overview = join(folder, 'overview.html');
    this.inputs = join(folder, 'inputs');
    this.observations = join(folder, 'observations');
    this.published = join(folder, 'published', 'netex.zip');
  }

  path(file: WorkspaceFile): string {
    return join(this.folder, file);
  }

  /** The digest of each file that is there now. */
  digests(): FileDigests {
    const present = Object.values(FILES).filter((file) => existsSync(this.path(file)));
    return Object.fromEntries(present.map((file) => [file, digestFile(this.path(file))]));
  }
}
