import type { Database } from '../base/database.js';
import type { Bundle } from '../base/files/member.js';

/** One of several inputs, which has a workspace of its own. */
export interface MergedInput {
  name: string;
  /** The name of its format. */
  format: string;
  work: string;
  datedJourneys: number;
}

/** What a reader found in its input. */
export interface Read {
  rows: number;
  /** The names of the files that it read. */
  files: string[];
  /** And of any that only say something about those. */
  alsoRead?: string[];
  /** Which of Avinor's feeds. */
  feed?: string;
  isSynthetic: boolean;
  /** What the summary should tell. */
  warnings?: { kind: string; subject: string; message: string }[];
  /** Of a merged timetable, in order. */
  inputs?: MergedInput[];
}

/** The module that loads an input format into the source store. */
export interface Reader {
  load(bundle: Bundle, database: Database, progress: (text: string) => void): Promise<Read>;
  /** Set if the store alone can tell what was read, as when the ledger is lost. */
  describeStored?(database: Database): Promise<Read | undefined>;
}
