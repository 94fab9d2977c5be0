// Tells the setting publish.webhook of a night that is in trouble, and of the first good one after it.
import { resolve } from 'node:path';
import { messageOf } from '../../../base/failure.js';
import type { Invocation } from '../../../pipeline/invocation.js';
import { isSuccess, isTrouble, type NightRecord } from './record.js';
import { described, overruledLines, reasonLines } from './wording.js';

/** Whether this night ends a trouble. If the webhook missed that news, the next good night brings it again. */
function endsTrouble(night: NightRecord, earlier: NightRecord[]): boolean {
  const index = earlier.findLastIndex(isTrouble);
  const trouble = earlier[index];
  if (!trouble || !isSuccess(night)) return false;
  const since = earlier.slice(index + 1).filter(isSuccess);
  if (since.length === 0) return true;
  return trouble.webhook !== undefined && !since.some(({ webhook }) => webhook === 'told');
}

/** Slack takes what stands between < and > for a link or a mention. */
const asChatText = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

/** Gives `told`, or why the webhook could not be, or nothing if there is nothing to tell. It never throws. */
export async function tellWebhook(
  { workspace, given: { settings }, observer }: Invocation,
  record: NightRecord,
  earlier: NightRecord[],
): Promise<string | undefined> {
  const address = settings['publish.webhook'];
  const isOver = endsTrouble(record, earlier);
  if (!address || !(isOver || isTrouble(record))) return undefined;
  const night = described(record);
  const folder = resolve(workspace.folder);
  const lines = [
    `${isOver ? 'The trouble is over. ' : ''}${night.summary}`,
    ...overruledLines(night),
    ...reasonLines(night),
    `(rutefly, in ${folder})`,
  ];
  const body = {
    text: asChatText(lines.join('\n')),
    event: isOver ? 'recovered' : night.outcome,
    workspace: folder,
    ...night,
  };
  try {
    const { postJson } = await import('../../../base/http/post.js');
    await postJson(new URL(address), body, settings['publish.webhookTimeout']);
    return 'told';
  } catch (error) {
    observer?.warn?.(`The webhook could not be notified: ${messageOf(error)}.`);
    return messageOf(error);
  }
}
