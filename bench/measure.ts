// Measures the time, the processor time and the peak memory of a process, for the benchmark.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../base/package.js';

export interface Measurement {
  seconds: number;
  /** The peak memory of the largest process. */
  megabytes: number;
  /** The processor time of all its processes, over the time on the clock. */
  busyCores: number;
  stdout: string;
}

export const median = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;

/** Times a whole process, which must succeed. Its memory and its processor time are not known. */
export function timed(program: string, args: string[], env = process.env): Measurement {
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, { encoding: 'utf8', env });
  const seconds = (performance.now() - started) / 1000;
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} exited with ${status}:\n${stderr}`);
  return { seconds, megabytes: 0, busyCores: 0, stdout };
}

/** One line that usage.cts writes. */
interface Usage {
  pid: number;
  megabytes: number;
  processorSeconds: number;
}

/** Times one of our scripts in dist/, and measures what it uses too. */
export function measure(scratch: string, script: string, args: string[]): Measurement {
  const file = join(scratch, 'usage');
  writeFileSync(file, '');
  const result = timed(process.execPath, [packagePath('dist', script), ...args], {
    ...process.env,
    USAGE_FILE: file,
    NODE_OPTIONS: `--require ${JSON.stringify(packagePath('dist/bench/usage.cjs'))}`,
  });
  const lines = readFileSync(file, 'utf8').trim().split('\n');
  const notes = lines.map((line): Usage => JSON.parse(line));
  const lastNotes = [...new Map(notes.map((note) => [note.pid, note])).values()];
  return {
    ...result,
    megabytes: Math.max(...lastNotes.map(({ megabytes }) => megabytes)),
    busyCores: lastNotes.reduce((total, { processorSeconds }) => total + processorSeconds, 0) / result.seconds,
  };
}
