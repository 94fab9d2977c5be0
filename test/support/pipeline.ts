import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Database } from '../../base/database.js';
import { runPipeline } from '../../pipeline/runner.js';
import { attachStore } from '../../pipeline/stores.js';
import { Workspace } from '../../pipeline/workspace.js';
import { loadSettings } from '../../settings/load.js';
import { stagesOf } from '../../stages/stages.js';
import { summarise } from '../../stages/summary.js';
import { fileOf, folderOf } from './files.js';

export const givenSettings = (set = {}) =>
  loadSettings({ flags: Object.entries(set).map(([name, value]) => ({ name, value, place: 'test' })) });

/** What the code below the library's functions takes. */
export const callOn = async (work, set) => ({ workspace: new Workspace(work), given: await givenSettings(set) });

/** Runs the pipeline in this process, on XML text, on files by name, or on a path. */
export async function runOn(input, { set, work = folderOf(), stages, ...request } = {}) {
  const dump = typeof input === 'object' ? folderOf(input) : input?.startsWith('<') ? fileOf(input) : input;
  const { workspace, given } = await callOn(work, set);
  const outcome = await runPipeline(stages ?? (await stagesOf(workspace, dump)), {
    workspace,
    given,
    dump,
    ...request,
  });
  return {
    ...summarise(workspace, outcome),
    work,
    failure: outcome.failure,
    zip: join(work, 'out/netex.zip'),
    query: (sql) => query(work, sql),
  };
}

/** A query's rows, each as its values with spaces between. */
export async function query(work, sql) {
  const database = await Database.open();
  try {
    for (const store of ['source', 'target']) {
      if (existsSync(join(work, `${store}.duckdb`))) await attachStore(database, store, join(work, `${store}.duckdb`));
    }
    return (await database.rows(sql)).map((row) =>
      Object.values(row)
        .filter((value) => value !== null)
        .join(' '),
    );
  } finally {
    database.close();
  }
}
