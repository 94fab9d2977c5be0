// Measures the time and the peak memory of a process, for the benchmark.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../base/package.js';

export interface Measurement {
  seconds: number;
  /** The peak memory of the largest process. */
  megabytes: number;
  stdout: string;
}

export const median = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;

/** Times a whole process, which must succeed. Its memory is not known. */
export function timed(program: string, args: string[], env = process.env): Measurement {
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, { encoding: 'utf8', env });
  const seconds = (performance.now() - started) / 1000;
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} exited with ${status}:\n${stderr}`);
  return { seconds, megabytes: 0, stdout };
}

/** Times one of our scripts in dist/, and measures its memory too. */
export function measure(scratch: string, script: string, args: string[]): Measurement {
  const peaks = join(scratch, 'peaks');
  writeFileSync(peaks, '');
  const result = timed(process.execPath, [packagePath('dist', script), ...args], {
    ...process.env,
    PEAK_MEMORY_FILE: peaks,
    NODE_OPTIONS: `--require ${JSON.stringify(packagePath('dist/bench/peak-memory.cjs'))}`,
  });
  return { ...result, megabytes: Math.max(...readFileSync(peaks, 'utf8').split('\n').map(Number)) / 1024 };
}
