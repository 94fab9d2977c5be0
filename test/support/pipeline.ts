import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { inject } from 'vitest';
import { Database } from '../../base/database.js';
import { digestText } from '../../base/digest.js';
import { runPipeline } from '../../pipeline/runner.js';
import { attachStore } from '../../pipeline/stores.js';
import { Workspace } from '../../pipeline/workspace.js';
import { loadSettings } from '../../settings/load.js';
import { build } from '../../stages/build.js';
import { stagesOf } from '../../stages/stages.js';
import { summarise } from '../../stages/summary.js';
import { copyOf, fileOf, folderOf } from './files.js';

export const givenSettings = (set = {}) =>
  loadSettings({ flags: Object.entries(set).map(([name, value]) => ({ name, value, place: 'test' })) });

/** What the code below the library's functions takes. */
export const callOn = async (work, set) => ({ workspace: new Workspace(work), given: await givenSettings(set) });

const pathOf = (input) =>
  typeof input === 'object' ? folderOf(input) : input?.startsWith('<') ? fileOf(input) : input;

/** Runs the pipeline in this process, on XML text, on files by name, or on a path. A list of those is merged, and an empty one again. */
export async function runOn(input, { set, work = folderOf(), stages, ...request } = {}) {
  const { workspace, given } = await callOn(work, set);
  const dump = Array.isArray(input) ? undefined : pathOf(input);
  const outcome = await (Array.isArray(input)
    ? build({ workspace, given, inputs: input.length > 0 ? input.map(pathOf) : undefined, ...request })
    : runPipeline(stages ?? (await stagesOf(workspace, dump)), { workspace, given, dump, ...request }));
  return {
    ...summarise(workspace, outcome),
    work,
    failure: outcome.failure,
    zip: join(work, 'out/netex.zip'),
    query: (sql) => query(work, sql),
  };
}

/**
 * A new copy of the workspace that `runOn` makes of this, for tests that only start from it.
 * It is built once for all test files, so any file that the input or a setting names must last and stay as it is.
 */
export async function builtFrom(input, { set = {}, to } = {}) {
  const kept = join(inject('root'), digestText(JSON.stringify([input, set, to])));
  if (!existsSync(kept)) {
    const { work, failure } = await runOn(input, { set, to });
    if (failure) throw failure;
    try {
      renameSync(work, kept);
    } catch (error) {
      // Another worker may have been quicker.
      if (!existsSync(kept)) throw error;
    }
  }
  const work = copyOf(kept);
  return { work, zip: join(work, 'out/netex.zip'), query: (sql) => query(work, sql) };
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
