import { once } from 'node:events';
import { Workspace } from '../pipeline/workspace.js';
import { type RealTimeChoice, startService } from '../service/service.js';
import type { WorkspaceArguments } from './options.js';
import { readSettings } from './settings.js';

export async function serve(args: WorkspaceArguments & RealTimeChoice): Promise<void> {
  const signal = Promise.race([once(process, 'SIGTERM'), once(process, 'SIGINT')]);
  const service = await startService(new Workspace(args.work), await readSettings(args), args);
  await signal;
  await service.stop();
}
