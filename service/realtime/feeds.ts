import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { HOUR, MINUTE } from '../../base/dates.js';
import { Poller } from '../../realtime/poller.js';
import { replay, replayPath } from '../../realtime/replay.js';
import { responsesOf, sampleDay } from '../../realtime/sample.js';
import type { Watch } from '../../realtime/watch.js';
import type { Settings } from '../../settings/definitions.js';
import type { Clock } from './routes.js';

/** What keeps the log filled. `run` calls `changed` after each poll, until it is stopped or has no more. */
export interface Feed extends Clock {
  run(changed: () => Promise<void>): Promise<void>;
  stop(): Promise<void> | void;
}

const REPLAY_PACE = { interval: 3 * MINUTE, refreshMs: 2000 };

export function liveFeed({ recorder, live }: Watch, settings: Settings, log: Logger): Feed {
  const poller = new Poller(settings, recorder, live);
  const interval = settings['watch.interval'];
  const latest = (): number | undefined =>
    poller.answeredAt.size > 0 ? Math.max(...poller.answeredAt.values()) : undefined;
  return {
    now: Date.now,
    answeredAt: (code) => (code && !settings['watch.urls']?.length ? poller.answeredAt.get(code) : latest()),
    interval,
    refreshMs: Math.min(20_000, Math.max(500, interval)),
    run: (changed) =>
      poller.run((poll) => {
        log[poll.errors.length > 0 ? 'warn' : 'info'](poll, 'Polled');
        return changed();
      }),
    stop: () => poller.stop(),
  };
}

/** Saved responses, all at once. Time stands still at the last. */
export async function savedFeed({ recorder, live }: Watch, path: string, log: Logger): Promise<Feed> {
  const replayed = await replayPath(path, recorder, live);
  log.info(replayed, 'Replayed');
  const now = (): number => replayed.lastAt ?? 0;
  return { ...REPLAY_PACE, now, answeredAt: now, run: async () => {}, stop(): void {} };
}

/** The synthetic day from its morning on, at a poll every two seconds. */
export async function sampleFeed({ recorder, live }: Watch): Promise<Feed> {
  const { polls } = sampleDay();
  const stopping = new AbortController();
  let now = (polls[0]?.at ?? 0) + 6 * HOUR;
  let answeredAt = now;
  await replay(responsesOf(polls.filter(({ at }) => at <= now)), recorder, live);
  return {
    ...REPLAY_PACE,
    now: () => now,
    answeredAt: () => answeredAt,
    async run(changed: () => Promise<void>): Promise<void> {
      for (const poll of polls.filter(({ at }) => at > now)) {
        await sleep(REPLAY_PACE.refreshMs, undefined, { signal: stopping.signal }).catch(() => {});
        if (stopping.signal.aborted) return;
        answeredAt = (await replay(responsesOf([poll]), recorder, live)).lastAt ?? answeredAt;
        now = poll.at;
        await changed();
      }
    },
    stop: () => stopping.abort(),
  };
}
