import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { HOUR, MINUTE } from '../../base/dates.js';
import { type Health, Poller } from '../../realtime/poller.js';
import type { Recorder } from '../../realtime/recorder.js';
import { replay, replayPath } from '../../realtime/replay.js';
import { responsesOf, sampleDay } from '../../realtime/sample.js';
import type { Settings } from '../../settings/definitions.js';

/** What fills the real-time log: polling, saved responses or the synthetic day. Each has its own idea of now. */
export interface Feed {
  now(): number;
  health(): Health[];
  /** How often a board should look again. */
  refreshMs: number;
  /** Records until it is stopped or has no more. `changed` runs after each poll. */
  run(changed: () => Promise<void>): Promise<void>;
  stop(): Promise<void> | void;
}

/** The timestamp of a stream whose items have these times. It is the data's, so a consumer can tell when it is stale. */
export function dataTime(feed: Feed, times: (number | null)[]): number {
  const answers = feed.health().map(({ answeredAt }) => answeredAt);
  const latest = [...answers, ...times].reduce<number>((most, time) => Math.max(most, time ?? 0), 0);
  return Math.min(latest || Infinity, feed.now());
}

const REPLAY_REFRESH_MS = 2000;

const replayHealth = (answeredAt: number, now: number): Health[] => [
  { name: 'the replay', isAirport: false, shouldAnswer: true, answeredAt, isSilent: now - answeredAt > 7.5 * MINUTE },
];

export function liveFeed(recorder: Recorder, settings: Settings, log: Logger): Feed {
  const poller = new Poller(settings, recorder);
  return {
    now: () => Date.now(),
    health: () => poller.health,
    refreshMs: Math.min(20_000, Math.max(500, settings['watch.interval'])),
    run: (changed) =>
      poller.run(async (poll) => {
        await changed();
        log[poll.errors.length + poll.warnings.length > 0 ? 'warn' : 'info'](poll, 'Polled');
      }, changed),
    stop: () => poller.stop(),
  };
}

/** Records saved responses all at once. Its time then stands still at the last of them. */
export async function savedFeed(recorder: Recorder, path: string, log: Logger): Promise<Feed> {
  const replayed = await replayPath(path, recorder);
  log.info(replayed, 'Replayed');
  const now = replayed.lastAt ?? 0;
  return {
    now: () => now,
    health: () => replayHealth(now, now),
    refreshMs: REPLAY_REFRESH_MS,
    run: async () => {},
    stop(): void {},
  };
}

/** The synthetic day from its morning on, at a poll every two seconds. */
export async function sampleFeed(recorder: Recorder): Promise<Feed> {
  const { polls } = sampleDay();
  const stopping = new AbortController();
  let now = (polls[0]?.at ?? 0) + 6 * HOUR;
  let answeredAt = now;
  await replay(responsesOf(polls.filter(({ at }) => at <= now)), recorder);
  return {
    now: () => now,
    health: () => replayHealth(answeredAt, now),
    refreshMs: REPLAY_REFRESH_MS,
    async run(changed: () => Promise<void>): Promise<void> {
      for (const poll of polls.filter(({ at }) => at > now)) {
        await sleep(REPLAY_REFRESH_MS, undefined, { signal: stopping.signal }).catch(() => {});
        if (stopping.signal.aborted) return;
        answeredAt = (await replay(responsesOf([poll]), recorder)).lastAt ?? answeredAt;
        now = poll.at;
        await changed();
      }
    },
    stop: () => stopping.abort(),
  };
}
