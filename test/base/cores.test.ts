import { expect, test } from 'vitest';
import { cpuQuota } from '../../base/cores.js';
import { withDatabase } from '../../base/database.js';
import { resourcesOf } from '../../settings/resources.js';
import { folderOf } from '../support/files.js';

test.each([
  ['a container', '0::/', { 'cpu.max': '150000 100000\n' }, 1.5],
  ['a group without a quota', '0::/', { 'cpu.max': 'max 100000\n' }, Infinity],
  ['a group under a stricter one', '0::/a/b', { 'a/cpu.max': '200000 100000\n', 'a/b/cpu.max': '400000 100000\n' }, 2],
  [
    'a container of version 1, which sees only its own group',
    '4:memory:/docker/1\n3:cpu,cpuacct:/docker/1',
    { 'cpu,cpuacct/cpu.cfs_quota_us': '50000\n', 'cpu,cpuacct/cpu.cfs_period_us': '100000\n' },
    0.5,
  ],
  [
    'version 1 without a quota',
    '1:cpu:/',
    { 'cpu/cpu.cfs_quota_us': '-1\n', 'cpu/cpu.cfs_period_us': '100000\n' },
    Infinity,
  ],
  ['a system without cgroups', '', {}, Infinity],
])('the CPU quota of %s', (_, groups, files, cores) => {
  const placed = Object.entries(files).map(([name, text]) => [`sys/fs/cgroup/${name}`, text]);
  expect(cpuQuota(folderOf({ 'proc/self/cgroup': `${groups}\n`, ...Object.fromEntries(placed) }))).toBe(cores);
});

test("the setting cores gives DuckDB's threads", async () => {
  const threads = await withDatabase(resourcesOf({ cores: 3, memoryLimit: 1e9 }), (database) =>
    database.texts("select current_setting('threads')::varchar"),
  );
  expect(threads).toEqual(['3']);
});
