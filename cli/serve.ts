// The command `rutefly serve`: starts the service, and stops it in good order on SIGTERM or SIGINT.
import { once } from 'node:events';
import { type ServeOptions, serve as startService } from '../index.js';
import { optionsOf } from './invoke.js';
import type { WorkspaceArguments } from './options.js';

export async function serve(args: WorkspaceArguments & ServeOptions): Promise<void> {
  // Listening begins first, so that a signal that comes while the service starts is not missed.
  const stopSignal = Promise.race([once(process, 'SIGTERM'), once(process, 'SIGINT')]);
  const { realtime, replay, sample } = args;
  const service = await startService({ ...optionsOf(args), realtime, replay, sample });
  await stopSignal;
  await service.stop();
}
