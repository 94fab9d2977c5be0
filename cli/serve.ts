// The command `rutefly serve`: starts the service, and stops it in good order on SIGTERM or SIGINT.
import { once } from 'node:events';
import { invocationOf } from '../pipeline/invocation.js';
import type { RealTimeChoice } from '../realtime/watch.js';
import { startService } from '../service/service.js';
import { optionsOf } from './invoke.js';
import type { WorkspaceArguments } from './options.js';

export async function serve(args: WorkspaceArguments & RealTimeChoice): Promise<void> {
  // Listening begins first, so that a signal that comes while the service starts is not missed.
  const stopSignal = Promise.race([once(process, 'SIGTERM'), once(process, 'SIGINT')]);
  const { workspace, given: settings } = await invocationOf(optionsOf(args));
  const service = await startService(workspace, settings, args);
  await stopSignal;
  await service.stop();
}
