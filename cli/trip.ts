// The command `rutefly trip`: prints the earliest arrival at one stop from another.
import { EXIT } from '../base/failure.js';
import { trip as findTrip, type TripOptions } from '../index.js';
import { invoke } from './invoke.js';
import type { WorkspaceArguments } from './options.js';
import { print, printJson } from './text/terminal.js';
import { tripLines } from './text/trip.js';

type TripArguments = WorkspaceArguments & Pick<TripOptions, 'from' | 'to' | 'date' | 'time'>;

export async function trip(args: TripArguments): Promise<void> {
  const { from, to, date, time } = args;
  const answer = await invoke(args, (options) => findTrip({ ...options, from, to, date, time }));
  if (!answer.found) process.exitCode = EXIT.checkFailed;
  if (args.json) printJson(answer);
  else print(...tripLines(answer));
}
