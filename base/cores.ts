// How many cores the system lets this process keep busy. `coresOf` in settings/resources.ts also heeds the user.
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path/posix';

/** Empty if the system has no such file. */
function systemFile(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}

/** Version 2 of cgroups has the quota and its period in one file, and version 1 in two. No quota is `max` or -1. */
function quotaIn(folder: string): number {
  const read = (name: string): string => systemFile(join(folder, name));
  const text = read('cpu.max') || `${read('cpu.cfs_quota_us')} ${read('cpu.cfs_period_us')}`;
  const [quota = 0, period = 0] = text.split(/\s+/).map(Number);
  return quota > 0 && period > 0 ? quota / period : Number.POSITIVE_INFINITY;
}

const withAncestors = (path: string): string[] =>
  dirname(path) === path ? [path] : [path, ...withAncestors(dirname(path))];

/** The lowest CPU quota of the process's cgroup and those above it, in cores: a container's `cpu: 1500m` is 1.5. */
export function cpuQuota(root = '/'): number {
  const groups = systemFile(join(root, 'proc/self/cgroup')).matchAll(/^\d+:([^:]*):(.+)$/gm);
  const folders = [...groups]
    .filter(([, controllers = '']) => controllers === '' || controllers.split(',').includes('cpu'))
    .flatMap(([, controllers = '', group = '']) =>
      withAncestors(group).map((path) => join(root, 'sys/fs/cgroup', controllers, path)),
    );
  return Math.min(...folders.map(quotaIn));
}

let quota: number | undefined;

/** Before version 22.12, Node counts all the cores of the host in a container that has a quota. */
export function usableCores(): number {
  quota ??= cpuQuota();
  return Math.min(availableParallelism(), Math.ceil(quota));
}
