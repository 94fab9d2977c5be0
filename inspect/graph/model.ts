// The graph of a workspace's tables, as the library and `--json` give it.
import type { TestResult } from '../../pipeline/data-tests.js';

export interface GraphColumn {
  name: string;
  type: string;
  about: string;
}

export interface GraphSql {
  /** A path in the package, or that of the user's file. */
  file: string;
  text: string;
  isOwn: boolean;
  /** The file of rutefly's that the user's is run in place of. */
  replaces?: string;
}

export interface GraphTable {
  /** With its store, as in `target.legs`. The delivery has its path in the workspace. */
  name: string;
  kind: 'table' | 'view' | 'file';
  stage: string;
  /** That of its stage, except that a table of the user's stays current while an edit does not reach it. */
  state: GraphStage['state'];
  about: string;
  columns: GraphColumn[];
  /** Left out if it has not been made. */
  rows?: number;
  /** The queries that fill it, in order. There are none if the stage's code fills it, or nothing does. */
  sql: GraphSql[];
  /** The tables and views that it reads directly. */
  madeFrom: string[];
  /** False if the parser could not tell, so that `madeFrom` has all that it might read. */
  isExact: boolean;
  /** Why a table of the user's cannot be made as its file stands. */
  problem?: string;
}

export interface GraphTest extends Pick<TestResult, 'name' | 'about' | 'severity'> {
  /** `key` is a test of a key or a reference, `stage` is one of rutefly's files, and `own` is the user's. */
  kind: 'key' | 'stage' | 'own';
  stage: string;
  file?: string;
  sql: string;
  /** The tables that it tests. */
  tables: string[];
  /** Set for a test of the user's that only the checks before publishing run, so that no run has its result. */
  isBeforePublishing?: boolean;
  /** Left out unless it is known and current. */
  result?: Pick<TestResult, 'rows' | 'firstRows'>;
}

export interface GraphStage {
  name: string;
  state: 'current' | 'stale' | 'not run' | 'failed' | 'unknown';
  reason?: string;
  /** The tables that its TypeScript and its tests may read, which no parser can tie to one table of the stage. */
  codeReads: string[];
}

/** Where the row counts and the tests' results come from. */
export interface GraphCounts {
  from: 'workspace' | 'failed run' | 'nowhere';
  /** The folder that has the stores. */
  folder?: string;
  finishedAt?: string;
  isStale: boolean;
  /** For a backfill's workspace, which fills none of these tables, the command that lists its own. */
  listTables?: string;
  /** Why the last run failed, if it did. */
  error?: string;
}

/** A table that another is made from, or that is made from it. `steps` is 1 if one reads the other directly. */
export interface Relative {
  name: string;
  steps: number;
}

export interface Trace {
  table: string;
  upstream: Relative[];
  downstream: Relative[];
}

export interface Graph {
  format: string;
  feed?: string;
  counts: GraphCounts;
  stages: GraphStage[];
  /** In the order of the stages. */
  tables: GraphTable[];
  tests: GraphTest[];
  /** Set if a table was named. */
  trace?: Trace;
  /** The path of the page, if one was written. */
  page?: string;
}
