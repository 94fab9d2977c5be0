// What follows from several settings together, and the checks that concern more than one of them.
import { DAY, HOUR, MINUTE } from '../base/dates.js';
import { badInput, messageOf } from '../base/failure.js';
import { counted } from '../base/wording.js';
import type { Settings } from './definitions.js';
import { showDuration } from './kinds.js';

// Avinor's pages disagree on the status feed's maxima, and these defaults are inside them all.
const FEEDS = {
  status: { url: 'https://asrv.avinor.no/XmlFeed/v1.0', back: 36 * HOUR, ahead: 144 * HOUR, unit: HOUR },
  scheduled: { url: 'https://asrv.avinor.no/XmlFeedScheduled/v1.0', back: 2 * DAY, ahead: 14 * DAY, unit: DAY },
};

/** The most that may be asked of the status feed. Entur's real-time service is known to ask this far ahead. */
const MOST_OF_STATUS = { back: 36 * HOUR, ahead: 336 * HOUR };

export interface FetchWindow {
  feed: keyof typeof FEEDS;
  url: string;
  back: number;
  ahead: number;
}

/** What to ask Avinor for, with the chosen feed's defaults filled in. */
export function fetchWindow(settings: Settings): FetchWindow {
  const feed = settings['fetch.feed'] ?? (/scheduled/i.test(settings['fetch.url'] ?? '') ? 'scheduled' : 'status');
  const { url, back, ahead } = FEEDS[feed];
  return {
    feed,
    url: settings['fetch.url'] ?? url,
    back: settings['fetch.back'] ?? back,
    ahead: settings['fetch.ahead'] ?? ahead,
  };
}

/** What each poll asks Avinor for: far enough back to catch up after an outage. */
export function watchWindow(settings: Settings): FetchWindow {
  const fetched = fetchWindow(settings);
  const url = settings['watch.avinorUrl'] ?? (fetched.feed === 'status' ? fetched.url : FEEDS.status.url);
  return { feed: 'status', url, back: 36 * HOUR, ahead: 36 * HOUR };
}

function checkWindow(window: FetchWindow): void {
  const feed = FEEDS[window.feed];
  for (const way of ['back', 'ahead'] as const) {
    const asked = `fetch.${way} is ${showDuration(window[way])}, but the ${window.feed} feed`;
    if (window[way] % feed.unit !== 0) throw badInput(`${asked} counts whole ${feed.unit === DAY ? 'days' : 'hours'}.`);
    if (window.feed === 'status' && window[way] > MOST_OF_STATUS[way]) {
      throw badInput(
        `${asked} goes no more than ${MOST_OF_STATUS[way] / HOUR}h ${way}.\nAsk for less, or use the scheduled feed.`,
      );
    }
  }
}

export const cronOf = (settings: Settings): string | null =>
  settings['serve.cron'] === '-' ? null : settings['serve.cron'];

/** `sloppyRanges` allows Spring's and Quartz's `0/15`. */
export const CRON_OPTIONS = { sloppyRanges: true };

async function checkCron(pattern: string): Promise<void> {
  const { Cron } = await import('croner');
  try {
    if (!new Cron(pattern, CRON_OPTIONS).nextRun()) throw new Error('it never comes');
  } catch (error) {
    throw badInput(
      `serve.cron must be a cron expression such as "0 58 3 * * ?", not "${pattern}" (${messageOf(error)}).`,
    );
  }
}

/** A key for one server must not go to another. */
function checkHeaders(settings: Settings): void {
  const urls = settings['watch.urls'] ?? [];
  for (const { address, name } of settings['watch.headers'] ?? []) {
    if (address !== undefined && !urls[address - 1])
      throw badInput(
        `watch.headers has ${name} for address ${address}, and watch.urls has ${counted(urls.length, 'item')}.`,
      );
    if (address === undefined && new Set(urls.map((url) => new URL(url).origin)).size > 1)
      throw badInput(`watch.urls names several servers, so say which the header ${name} is for, as in "1 ${name}: …".`);
  }
}

/** The checks that concern more than one value, or need a library. */
export async function checkTogether(settings: Settings): Promise<void> {
  checkWindow(fetchWindow(settings));
  checkHeaders(settings);
  if (settings['publish.folder'] && settings['publish.bucket'])
    throw badInput('Both publish.folder and publish.bucket are set. Keep one.');
  if (settings['publish.rehearsal'] && (settings['publish.bucket'] || settings['publish.topic']))
    throw badInput(
      'publish.rehearsal is set, and a rehearsal publishes only to a folder.\nRemove publish.bucket and publish.topic.',
    );
  const pollsAvinor =
    !settings['watch.urls']?.length && new URL(watchWindow(settings).url).hostname.endsWith('avinor.no');
  if (pollsAvinor && settings['watch.interval'] < 3 * MINUTE)
    throw badInput(
      'watch.interval is too short: Avinor asks for a poll every three minutes at most. Set it to 3min or more.',
    );
  const cron = cronOf(settings);
  if (cron) await checkCron(cron);
}
