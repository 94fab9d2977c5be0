import { asFailure } from '../base/failure.js';
import { Workspace } from '../pipeline/workspace.js';
import { type Published, type PublishRequest, publishDelivery } from '../stages/publish/publish.js';
import { Refused } from '../stages/publish/refusals.js';
import type { WorkspaceArguments } from './options.js';
import { settingsOf } from './settings.js';
import { ProgressLine, stageProgress } from './text/progress.js';
import { paint, print, printJson } from './text/terminal.js';

export { refuseWithoutDestination } from '../stages/publish/publish.js';

function account({ didUpload, didNotify, location, topic, correlationId, overruled }: Published): string[] {
  if (!didUpload && !didNotify) return [`This delivery has already gone out as ${location}. --force sends it again.`];
  return [
    ...overruled.map(({ message }) => `${paint('yellow', 'Overruled:')} ${message}`),
    `${didUpload ? 'Uploaded' : 'Already uploaded:'} ${location}`,
    didNotify
      ? `Notified ${topic}, with correlation id ${correlationId}.`
      : 'Nobody was notified, since publish.topic is not set.',
  ];
}

/** With `json`, the result is printed as part of that object. */
export async function publishAndTell(request: PublishRequest, json?: object): Promise<void> {
  const line = new ProgressLine();
  try {
    const published = await publishDelivery({ ...request, observer: stageProgress(line) }).finally(() => line.clear());
    if (json) printJson({ ...json, published });
    else print(...account(published));
  } catch (error) {
    if (json)
      printJson({
        ...json,
        published: null,
        refusals: error instanceof Refused ? error.refusals : [],
        error: asFailure(error).message,
      });
    throw error;
  }
}

export async function publish(args: WorkspaceArguments & { force?: boolean }): Promise<void> {
  await publishAndTell(
    { workspace: new Workspace(args.work), given: await settingsOf(args), force: args.force },
    args.json ? {} : undefined,
  );
}
