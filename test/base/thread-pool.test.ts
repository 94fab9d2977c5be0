import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { badInput } from '../../base/failure.js';
import { packagePath } from '../../base/package.js';
import { runJob } from '../../base/thread-pool.js';
import { fileOf } from '../support/files.js';

const urlOf = (path) => JSON.stringify(pathToFileURL(packagePath(path)));

const SCRIPT = `
  import { setTimeout } from 'node:timers/promises';
  import { badInput } from ${urlOf('dist/base/failure.js')};
  import { serveTasks } from ${urlOf('dist/base/thread-pool.js')};
  serveTasks(async ({ name, does }, report) => {
    if (does === 'exit') process.exit(7);
    if (does === 'crash') await new Promise(() => setImmediate(() => { throw new Error('out of order'); }));
    if (does === 'fail') throw badInput(name);
    while (does === 'go on') { report(1); await setTimeout(1); }
    return name + ' there';
  });`;

/** This thread takes the largest task, and the workers those that follow. */
function run(tasks, threads, report = () => {}) {
  const perform = async ({ name, does }, reportHere) => {
    while (does === 'go on') {
      reportHere(0);
      await setTimeout(1);
    }
    if (does === 'fail') throw badInput(name);
    return `${name} here`;
  };
  const worker = { script: fileOf(SCRIPT, 'worker.mjs') };
  return runJob({ tasks, sizeOf: ({ size }) => size, describe: ({ name }) => name, perform, worker, report }, threads);
}

function watchWorkers() {
  const workers = [];
  const watch = (worker) => workers.push(worker);
  process.on('worker', watch);
  onTestFinished(() => process.off('worker', watch));
  return workers;
}

test('the results come in the order of the tasks, whichever thread ends first', async () => {
  const tasks = [1, 3, 2].map((size) => ({ name: `size ${size}`, size }));
  expect(await run(tasks, 2)).toEqual(['size 1 here', 'size 3 here', 'size 2 there']);
  expect(await run(tasks, 1)).toEqual(['size 1 here', 'size 3 here', 'size 2 here']);
});

test.each([1, 3])('on %i threads, the first failure in the order of the tasks is thrown', async (threads) => {
  const tasks = [
    { name: 'sound', size: 1 },
    { name: 'first', size: 2, does: 'fail' },
    { name: 'second', size: 3, does: 'fail' },
    { name: 'endless', size: 2, does: 'go on' },
  ];
  await expect(run(tasks, threads)).rejects.toMatchObject({ kind: 'badInput', message: 'first' });
});

test('a report that throws stops every thread', async () => {
  const workers = watchWorkers();
  const tasks = [3, 2, 1].map((size) => ({ size, does: 'go on' }));
  const report = (amount) => {
    if (amount > 0) throw 'enough';
  };
  await expect(run(tasks, 3, report)).rejects.toBe('enough');
  expect(workers.map(({ threadId }) => threadId)).toEqual([-1, -1]);
});

test.each([
  ['exit', 'it ended with the code 7'],
  ['crash', 'out of order'],
])('a thread that ends by %s fails the job, and says what it was doing', async (does, cause) => {
  const tasks = [{ size: 2 }, { name: 'reading b.xml', size: 1, does }];
  await expect(run(tasks, 2)).rejects.toMatchObject({
    kind: 'broken',
    message: expect.stringContaining(`A thread stopped while it was reading b.xml (${cause}).`),
  });
});
