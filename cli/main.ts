#!/usr/bin/env node
import { asFailure } from '../pipeline/failure.js';
import { runCommand } from './commands.js';
import { warn } from './text/terminal.js';

// A reader such as `head` may leave early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? undefined : 3));

try {
  await runCommand(process.argv.slice(2));
} catch (error) {
  const failure = asFailure(error);
  warn(failure.message);
  if (process.env.DEBUG?.includes('rutefly')) console.error(failure.cause ?? failure);
  process.exitCode = failure.status;
}
