// The `publish` command: sends the workspace's delivery or the one before the last, or says what that would do.
import type { Invocation } from '../pipeline/invocation.js';
import type { Outlook } from './publish/changes.js';
import type { Published } from './publish/publications.js';
import { dryRun, publishDelivery } from './publish/publish.js';
import { Refused } from './publish/refusals.js';
import { dryRollBack, rollBack } from './publish/rollback.js';
import type { PublishChoices } from './publish/verdict.js';
import { PublishRefused } from './publish-refused.js';

export interface PublishingChoices extends PublishChoices {
  /** Gives the verdict and what would change, and sends nothing. */
  dryRun?: boolean;
  /** Sends the delivery before the last again. */
  rollback?: boolean;
}

/** What went out or, in a dry run, what would come of sending it. */
export type PublishResult = { published: Published } | ({ published: null } & Outlook);

export async function publish(invocation: Invocation, choices: PublishingChoices): Promise<PublishResult> {
  const request = { ...invocation, allow: choices.allow, force: choices.force };
  const [judge, send] = choices.rollback ? [dryRollBack, rollBack] : [dryRun, publishDelivery];
  if (choices.dryRun) return { published: null, ...(await judge(request)) };
  try {
    return { published: await send(request) };
  } catch (error) {
    throw error instanceof Refused ? new PublishRefused(error, error.refusals) : error;
  }
}
