// @module-tag slow
// A delivery that is large enough to be read on several threads.
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { digestFile } from '../../../base/digest.js';
import { readSchema } from '../../../base/table-definitions.js';
import { query, run } from '../../../index.js';
import { folderOf } from '../../support/files.js';
import { delivery, journey, NETWORK, ON_MONDAY, object, passingTimes, stopPoint, tag } from '../../support/netex.js';

const PADDING = `<!--${' '.repeat(1e6)}--><Note/>`;

/** Each file has row ids, a validity, an element that is not carried, and two versions of a stop point. */
const fileWith = (name, megabytes, ...more) =>
  delivery([
    PADDING.repeat(megabytes),
    [1, 2].map((number) =>
      journey(
        `${name}${number}`,
        tag('ValidBetween', tag('FromDate', `2026-01-0${number}T00:00:00`)),
        ON_MONDAY,
        passingTimes('08:00', '08:10', '08:20'),
      ),
    ),
    object(`Only${name}`, name),
    [stopPoint(name, 61), stopPoint(name, 62).replace('version="1"', 'version="2"')],
    more,
  ]);

const FILES = { 'a.xml': fileWith('a', 10, ...NETWORK), 'b.xml': fileWith('b', 22), 'c.xml': fileWith('c', 17) };

const load = (files, cores, more = {}) =>
  run({ input: folderOf(files), work: folderOf(), to: 'load', settings: { cores }, ...more });

function onWorker(listener) {
  process.on('worker', listener);
  onTestFinished(() => process.off('worker', listener));
}

async function sourceRows(cores) {
  const work = folderOf();
  await load(FILES, cores, { work });
  const tables = ['schemas/netex.sql', 'schemas/timetable-source.sql'].flatMap((path) => readSchema(path).tables);
  const rows = tables.map(
    ({ name }) => `select '${name}' as name, rowid as place, to_json(each)::varchar as row from ${name} each`,
  );
  return query({ work, sql: `from (${rows.join(' union all ')}) order by name, place` });
}

test('the source store has the same rows in the same order with any number of threads', async () => {
  const workers = [];
  onWorker((worker) => workers.push(worker));
  const alone = await sourceRows(1);
  expect(workers).toEqual([]);
  expect(await sourceRows(3)).toEqual(alone);
  // The versions make it read the delivery twice.
  expect(workers).toHaveLength(4);
  const journeys = alone.filter(({ name }) => name === 'source.netex_journeys').map(({ row }) => JSON.parse(row));
  expect(journeys.map(({ id }) => id)).toEqual(['a1', 'a2', 'b1', 'b2', 'c1', 'c2']);
  expect(new Set(journeys.map(({ row_id }) => row_id)).size).toBe(6);
  expect(new Set(journeys.flatMap(({ validity_ids }) => validity_ids)).size).toBe(6);
});

test('the fault of the first file is told, though another thread meets a later one sooner', async () => {
  const files = { ...FILES, 'a.xml': FILES['a.xml'].slice(0, -5), 'b.xml': `</early>${FILES['b.xml']}` };
  await expect(load(files, 3)).rejects.toThrow(/a\.xml:\d+:\d+: the file is cut short/);
});

test('a thread that dies fails the run, and the source store stays as it was', async () => {
  const work = folderOf();
  await load({ 'a.xml': fileWith('a', 0, ...NETWORK) }, 2, { work });
  const before = digestFile(join(work, 'source.duckdb'));
  onWorker((worker) => worker.once('online', () => worker.terminate()));
  await expect(load(FILES, 2, { work })).rejects.toThrow(/^A thread stopped while it was reading c\.xml of /);
  expect(digestFile(join(work, 'source.duckdb'))).toEqual(before);
});

test('an abort ends the threads', async () => {
  const stopping = new AbortController();
  const workers = [];
  onWorker((worker) => {
    workers.push(worker);
    stopping.abort('enough');
  });
  await expect(load(FILES, 3, { signal: stopping.signal })).rejects.toBe('enough');
  expect(workers.map(({ threadId }) => threadId)).toEqual([-1, -1]);
});
