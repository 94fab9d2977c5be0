// What can be tried on Linux of running on Alpine, on Windows, and as a container's first process.
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { execute, MAIN, start } from '../support/cli.js';
import { folderOf } from '../support/files.js';
import { testWith } from '../support/needs.js';

const USE_LOCKS = `
  import { readFileSync } from 'node:fs';
  import { appendJsonLines } from './dist/base/files/json-lines.js';
  import { withLock } from './dist/base/files/lock.js';
  import { claim, isClaimed } from './dist/pipeline/claim.js';
  const folder = process.argv[1];
  const release = claim(folder, 'run', 'here');
  let second;
  try {
    claim(folder, 'run', 'here');
  } catch (error) {
    second = error.message;
  }
  const whileHeld = isClaimed(folder, 'run');
  release();
  withLock(folder + '/ledger.lock', () => appendJsonLines(folder + '/runs.jsonl', [3]));
  const lines = readFileSync(folder + '/runs.jsonl', 'utf8');
  console.log(JSON.stringify({ second, whileHeld, afterwards: isClaimed(folder, 'run'), lines }));`;

test.each(['alpine', 'windows'])('claims and the ledger work under the rules of a simulated %s', async (system) => {
  const folder = folderOf({ 'runs.jsonl': '1\n{"cut' });
  const args = ['--require', './test/support/other-system.cjs', '--input-type=module', '-e', USE_LOCKS, folder];
  const { stderr, json } = await execute(process.execPath, args, { env: { OTHER_SYSTEM: system } });
  expect(stderr).toBe('');
  expect(json()).toEqual({
    second: expect.stringContaining('Another run is using here (process '),
    whileHeld: true,
    afterwards: false,
    lines: '1\n3\n',
  });
});

testWith('musl')("the lock library's Linux build loads and locks under musl, which is Alpine's C library", async () => {
  const folder = folderOf();
  const program = join(folder, 'lock-twice');
  expect(await execute('musl-gcc', ['-rdynamic', 'test/support/lock-twice.c', '-o', program])).toMatchObject({
    status: 0,
  });
  const addon = resolve(`node_modules/fs-native-extensions/prebuilds/linux-${process.arch}/fs-native-extensions.node`);
  const { stdout, stderr } = await execute(program, [addon, join(folder, 'run.lock')]);
  expect(stdout, stderr).toBe('locked, refused\n');

  // musl's loader lists each name that it cannot find. Only those that Node itself provides may be among them.
  const loader = `/lib/ld-musl-${process.arch === 'arm64' ? 'aarch64' : 'x86_64'}.so.1`;
  const missing = (await execute(loader, ['--list', addon])).stderr.trim().split('\n');
  expect(missing.filter((line) => !/: (napi|node_api|uv)_\w+: symbol not found$/.test(line))).toEqual([]);
});

/** Starts rutefly as process 1 of a namespace, and gives its number outside that namespace too. */
async function asFirstProcess(args, cwd) {
  const started = start('unshare', ['-rpf', '--kill-child', process.execPath, MAIN, ...args], { cwd });
  onTestFinished(() => started.child.kill('SIGKILL'));
  const { pid } = started.child;
  const inner = () => Number(readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8'));
  while (!inner()) await sleep(20);
  return { ...started, pid: inner() };
}

const ENDLESS_FIX = 'select sum(hash(range)) from range(1e15::bigint)';

testWith('processNamespaces')('as process 1, a run ends on SIGTERM, even in the middle of a query', async () => {
  const folder = folderOf({ 'endless.sql': ENDLESS_FIX });
  const { pid, done } = await asFirstProcess(['run', '--sample', '--set', 'fixes=endless.sql'], folder);
  const stage = () => JSON.parse(readFileSync(join(folder, 'work/ledger/last-run.json'), 'utf8')).stage.name;
  await expect.poll(stage, { timeout: 60_000 }).toBe('legs');
  await sleep(500);
  process.kill(pid, 'SIGTERM');
  expect((await done).status).toBe(143);
});

testWith('processNamespaces')('as process 1, the service still shuts down in its own way', async () => {
  const args = ['serve', '--set', 'serve.port=0', '--set', 'serve.cron=-'];
  const { pid, output, done } = await asFirstProcess(args, folderOf());
  await expect.poll(() => output.stderr, { timeout: 60_000 }).toContain('Listening');
  process.kill(pid, 'SIGTERM');
  expect((await done).status).toBe(0);
});
