#!/usr/bin/env node
// The entry point of `rutefly`: runs the command, and turns a failure into a message and an exit status.
import { inspect } from 'node:util';
import { setFlagsFromString } from 'node:v8';
import { asFailure } from '../base/failure.js';
import { FOR_LONG_WORK, FOR_WORKER_THREADS, V8_FLAGS } from '../base/v8-flags.js';
import { runCommand } from './commands.js';
import { failureJson } from './failure-json.js';
import { exitOnSignals } from './signals.js';
import { hasOutput, printJson, warn } from './text/terminal.js';

setFlagsFromString([...V8_FLAGS, FOR_WORKER_THREADS].join(' '));
setTimeout(() => setFlagsFromString(FOR_LONG_WORK.flag), FOR_LONG_WORK.afterMilliseconds).unref();

// A reader such as `head` may leave early.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  process.exit(error.code === 'EPIPE' ? process.exitCode : 3),
);

if (process.pid === 1) exitOnSignals();

const args = process.argv.slice(2);
// Read here too, since a wrong command line never gets as far as a command.
const wantsJson = /(^| )--(json(=true)?|format[ =]json)( |$)/.test(args.join(' '));

try {
  await runCommand(args);
} catch (error) {
  const failure = asFailure(error);
  warn(failure.message);
  if (wantsJson && !hasOutput()) printJson(failureJson(failure));
  if (process.env.DEBUG?.includes('rutefly')) warn(inspect(failure.cause ?? failure));
  process.exitCode = failure.status;
}

// Once the output is out, nothing is gained by tidying memory or waiting for a client's idle connections.
await Promise.all(
  [process.stdout, process.stderr].map((stream) => new Promise((flushed) => stream.write('', flushed))),
);
process.exit();
