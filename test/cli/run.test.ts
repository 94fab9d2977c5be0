import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { command, rutefly } from '../support/cli.js';
import { fileOf, folderOf } from '../support/files.js';

test('the sample runs from anywhere, and the summary says what came of it', async () => {
  const cwd = folderOf();
  const { status, stdout, stderr } = await rutefly(['run', '--sample'], { cwd });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(stdout).toMatch(
    /Rows read +\d+ +synthetic.*unlisted_airport.*with several legs.*Lines +9\n.*Valid: .*work.out.netex.zip/s,
  );
  // The submodule may or may not be checked out.
  expect(stdout.includes('git clone')).toBe(!existsSync('xsd/xsd'));
  expect((await command(['status'], { cwd })).stdout).toMatch(/validate +current.*netex.zip is current. Valid/s);
  expect((await command(['run', '--only', 'chains', '--max-layover', '20min'], { cwd })).stdout).toMatch(
    /netex.zip is stale/,
  );
  expect((await command(['status', '--json'], { cwd })).json().delivery).toMatchObject({
    state: 'stale',
    validation: null,
  });
});

test.each([
  [['run'], /holds no dump/],
  [['run', '--sample', '--from', 'leggs'], /no stage "leggs"/],
  [['run', '--sample', '--from', 'write', '--to', 'legs'], /write comes after legs/],
  [['run', '--sample', '--wrok', 'x'], /run has no option --wrok. Did you mean --work\?\nSee "rutefly run --help"/],
  [['run', '--work'], /--work needs a value/],
  [['run', '--only', 'legs', '--to', 'write'], /--only and --to cannot be given together/],
  [['diff', 'a.zip'], /diff is missing an argument. For example: rutefly diff /],
  [['export'], /export needs --format and --out. For example/],
  [['export', '--format', 'csv', '--out', 'a'], /--format must be one of netex, .*, not "csv"/],
  [['sql', 'from', 'legs'], /more arguments than it takes: legs. For example: rutefly sql "/],
  [['frobnicate'], /There is no command "frobnicate"/],
  [['run', '--sample', '--set', 'maxLayuver=2h'], /Did you mean maxLayover/],
  [['run', '--sample', '--xsd', '.'], /has no xsd.NeTEx_publication.xsd/],
  [['rnu'], /Did you mean run/],
  [[], /Name a command/],
])('%j is a wrong call, told in two lines at most', async (args, message) => {
  const { status, stdout, stderr } = await rutefly(args, { cwd: folderOf() });
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(message);
  expect(stderr.trim().split('\n').length).toBeLessThan(3);
});

test('status tells of a failed run, and makes no workspace of its own', async () => {
  const cwd = folderOf();
  expect((await command(['status'], { cwd })).stdout).toContain('work has no delivery yet');
  expect(existsSync(`${cwd}/work`)).toBe(false);
  await command(['run', fileOf('<flights>')], { cwd });
  expect((await command(['status'], { cwd })).stdout).toMatch(/failed in load and changed nothing.\n.*cut short/);
});
