import { once } from 'node:events';
import { invocationOf } from '../pipeline/invocation.js';
import type { RealTimeChoice } from '../realtime/watch.js';
import { startService } from '../service/service.js';
import { optionsOf } from './invoke.js';
import type { WorkspaceArguments } from './options.js';

export async function serve(args: WorkspaceArguments & RealTimeChoice): Promise<void> {
  const signal = Promise.race([once(process, 'SIGTERM'), once(process, 'SIGINT')]);
  const { workspace, given } = await invocationOf(optionsOf(args));
  const service = await startService(workspace, given, args);
  await signal;
  await service.stop();
}
