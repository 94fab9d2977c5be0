import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';

export const MAIN = resolve('dist/cli/main.js');

/** Starts a program. `done` gives its exit status and output. */
export function start(program, args, { env, ...options } = {}) {
  const child = spawn(program, args, { ...options, env: { ...process.env, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      output[stream] += text;
    });
  }
  const done = once(child, 'close').then(([status]) => ({ status, ...output, json: () => JSON.parse(output.stdout) }));
  return { child, output, done };
}

export const execute = (program, args, options) => start(program, args, options).done;
export const startRutefly = (args, options) => start(process.execPath, [MAIN, ...args], options);
export const rutefly = (args, options) => startRutefly(args, options).done;
