import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { vi } from 'vitest';
import { asFailure } from '../../base/failure.js';
import { parseCommand, runCommand } from '../../cli/commands.js';

export const MAIN = resolve('dist/cli/main.js');

const resultOf = (status, output) => ({ status, ...output, json: () => JSON.parse(output.stdout) });

/** Starts a program. `done` gives its exit status and output. */
export function start(program, args, { env, ...options } = {}) {
  const child = spawn(program, args, { ...options, env: { ...process.env, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      output[stream] += text;
    });
  }
  const done = once(child, 'close').then(([status]) => resultOf(status, output));
  return { child, output, done };
}

export const execute = (program, args, options) => start(program, args, options).done;
export const startRutefly = (args, options) => start(process.execPath, [MAIN, ...args], options);
export const rutefly = (args, options) => startRutefly(args, options).done;

/**
 * As `rutefly`, but in this process, which is several times quicker. It is for tests whose subject is not the process
 * or cli/main.ts, and it takes over the process's folder and output, so only one may run at a time.
 */
export async function command(args, { cwd = '.', env = {} } = {}) {
  const output = { stdout: '', stderr: '' };
  const keep = (stream, end) => (text) => {
    output[stream] += text + end;
    return true;
  };
  const spies = [
    vi.spyOn(process.stdout, 'write').mockImplementation(keep('stdout', '')),
    vi.spyOn(console, 'error').mockImplementation(keep('stderr', '\n')),
  ];
  const [home, environment] = [process.cwd(), process.env];
  try {
    process.chdir(cwd);
    process.env = { ...environment, ...env };
    await runCommand(args);
    return resultOf(process.exitCode ?? 0, output);
  } catch (error) {
    const { status, message } = asFailure(error);
    return resultOf(status, { ...output, stderr: `${output.stderr}${message}\n` });
  } finally {
    process.chdir(home);
    process.env = environment;
    process.exitCode = undefined;
    for (const spy of spies) spy.mockRestore();
  }
}

/** The help that these arguments print. */
export function printedBy(...args) {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  try {
    parseCommand(args);
    return log.mock.calls.join('\n').replace(/ +$/gm, '');
  } finally {
    log.mockRestore();
  }
}
