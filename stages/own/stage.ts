// Describes the own stage to the pipeline, and own.ts does its work. It makes the user's own tables and runs their
// tests, which are the files in tables/ and tests/ of the folder that the setting sqlFolder names.
import { fingerprintOfOwn, ownFilesIn } from '../../pipeline/own-sql.js';
import { defineStage } from '../../pipeline/stage.js';
import { FILES } from '../../pipeline/workspace.js';

export interface OwnTable {
  /** With its store, as in `own.departures`. */
  name: string;
  /** Its first comment. */
  about: string;
  file: string;
  rows: number;
}

export interface OwnFacts {
  /** In the order in which they are made. */
  tables: OwnTable[];
  /** The names of the tables that the stage had to make. It kept the others. */
  built: string[];
  /** For each table and test, a digest of its SQL and of all that it read. */
  inputs: Record<string, string>;
  /** For each table, a digest of its rows. */
  digests: Record<string, string>;
}

export const own = defineStage<OwnFacts>({
  name: 'own',
  work: new URL('own.js', import.meta.url),
  outputs: [FILES.own],
  settings: ['sqlFolder'],
  inputs: ({ settings }) =>
    Object.assign({}, ...ownFilesIn(settings.sqlFolder).map(({ path, file }) => fingerprintOfOwn(path, file))),
  isIdle: ({ sqlFolder }) => ownFilesIn(sqlFolder).length === 0,
  counts: ['test', 'table'],
});
