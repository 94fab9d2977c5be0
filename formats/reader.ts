// What the `load` stage asks of the module that reads an input format, and what it gets back.
// A bundle is the input's folder, zip or single file. The source store is the database that the input is loaded into.
import type { Database } from '../base/database.js';
import type { Bundle } from '../base/files/member.js';

/** One input of a merge. It has a workspace of its own. */
export interface MergedInput {
  name: string;
  /** The name of its format, such as `gtfs`. */
  format: string;
  /** The folder of its workspace. */
  work: string;
  datedJourneys: number;
}

/** A remark about the input, which is shown in the run's summary. */
export interface ReadWarning {
  kind: string;
  subject: string;
  message: string;
}

/** What a reader found in its input. */
export interface Read {
  rows: number;
  /** The names of the files that it read rows from. */
  files: string[];
  /** The names of files that only describe the others, such as a dump's `borrowed.json`. */
  alsoRead?: string[];
  /** For flights, which of Avinor's feeds they are from. */
  feed?: string;
  isSynthetic: boolean;
  warnings?: ReadWarning[];
  /** For a merge, its inputs in order. */
  inputs?: MergedInput[];
}

/** The module that loads an input format into the source store. */
export interface Reader {
  load(bundle: Bundle, database: Database, progress: (text: string) => void): Promise<Read>;
  /** Works out from the source store alone what `load` found, for a workspace that has lost its record of runs. */
  describeStored?(database: Database): Promise<Read | undefined>;
}
