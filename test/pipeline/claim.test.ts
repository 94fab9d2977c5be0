import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { claim, claimWhenFree, isClaimed } from '../../pipeline/claim.js';
import { start } from '../support/cli.js';
import { copyOf, folderOf } from '../support/files.js';

/** Runs a script that has `claim`, `isClaimed` and `folder`, and waits for its first output. */
async function inAnotherProcess(folder, script) {
  const head = 'const { claim, isClaimed } = await import(process.argv[1]); const folder = process.argv[2];';
  const args = ['--input-type=module', '-e', head + script, resolve('dist/pipeline/claim.js'), folder];
  const other = start(process.execPath, args);
  onTestFinished(() => other.child.kill('SIGKILL'));
  await once(other.child.stdout, 'data');
  return other;
}

test('a claim excludes a second call in the same process, but not another kind of work', () => {
  const folder = folderOf();
  const release = claim(folder, 'run', 'here');
  expect(() => claim(folder, 'run', 'here')).toThrow(`Another run is using here (process ${process.pid} on `);
  claim(folder, 'watch', 'here')();
  expect(isClaimed(folder, 'run')).toBe(true);
  release();
  expect(isClaimed(folder, 'run')).toBe(false);
});

test('a claim ends with its process', async () => {
  const folder = folderOf();
  const other = await inAnotherProcess(folder, "claim(folder, 'run', ''); console.log(); setInterval(() => {}, 1e6);");
  expect(() => claim(folder, 'run', 'here')).toThrow(`process ${other.child.pid}`);
  other.child.kill('SIGKILL');
  await other.done;
  expect(isClaimed(folder, 'run')).toBe(false);
});

test('to look at a claim never keeps another from taking it', async () => {
  const folder = folderOf();
  await inAnotherProcess(folder, "console.log(); for (;;) isClaimed(folder, 'run');");
  expect(() => {
    for (let round = 0; round < 1000; round++) claim(folder, 'run', 'here')();
  }).not.toThrow();
});

test("another machine's claim is waited for until it lapses, and a live one here is not", async () => {
  const folder = folderOf();
  const other = await inAnotherProcess(folder, "claim(folder, 'run', ''); console.log(); setInterval(() => {}, 1e6);");
  await expect(claimWhenFree(folder, 'run', 'here')).rejects.toThrow('Another run');
  expect(isClaimed(copyOf(folder), 'run')).toBe(false);
  writeFileSync(join(folder, 'run.lock'), 'process 1 on another-pod, since 2026-01-01T00:00:00Z');
  const release = await claimWhenFree(folder, 'run', 'here', { observer: { warn: () => other.child.kill('SIGKILL') } });
  expect(isClaimed(folder, 'run')).toBe(true);
  release();
});
