import { asFailure } from '../base/failure.js';
import { publishDelivery } from '../stages/publish/publish.js';
import { Refused } from '../stages/publish/refusals.js';
import { withCall } from './calling.js';
import { failureJson } from './failure-json.js';
import type { WorkspaceArguments } from './options.js';
import { publishedLines } from './text/published.js';
import { print, printJson } from './text/terminal.js';

export async function publish(args: WorkspaceArguments & { force?: boolean }): Promise<void> {
  try {
    const published = await withCall(args, (call) => publishDelivery({ ...call, force: args.force }));
    if (args.json) printJson({ published });
    else print(...publishedLines(published));
  } catch (error) {
    const refusals = error instanceof Refused ? error.refusals : [];
    if (args.json) printJson({ published: null, refusals, ...failureJson(asFailure(error)) });
    throw error;
  }
}
