import { setTimeout as sleep } from 'node:timers/promises';
import pTimeout from 'p-timeout';
import { MINUTE, utcTime } from '../base/dates.js';
import { asFailure, messageOf } from '../base/failure.js';
import type { Settings } from '../settings/definitions.js';
import type { Poll } from './polls.js';
import type { Recorder } from './recorder.js';
import { type Answer, type Source, sourcesOf } from './sources.js';
import type { Tally } from './state/matches.js';

export type PollResult = Required<Poll> & Tally & { warnings: string[] };

/** How a source has been doing. */
export interface Health extends Pick<Source, 'name' | 'isAirport' | 'shouldAnswer'> {
  /** Unset if it never has. */
  answeredAt?: number;
  /** One lost poll is no outage. */
  isSilent: boolean;
}

/** The answers that have come wait no longer than this for the others. */
const RECORD_EVERY_MS = 10_000;

/** Polls Avinor's airports, or the addresses in the settings, into the log. Its own timing goes by a clock that cannot be set. */
export class Poller {
  private readonly sources: Source[];
  private readonly answered = new Map<Source, { at: number; tick: number }>();
  /** A source is not asked again until it has answered or failed, which may be during a later poll. */
  private readonly asked = new Map<Source, Promise<unknown>>();
  private readonly arrived: { source: Source; answer?: Answer; error?: unknown }[] = [];
  private readonly stopping = new AbortController();
  private readonly interval: number;

  constructor(
    settings: Settings,
    private readonly recorder: Recorder,
  ) {
    this.sources = sourcesOf(settings, () => recorder.timeZone);
    this.interval = settings['watch.interval'];
  }

  get health(): Health[] {
    return this.sources.map((source) => {
      const [{ name, isAirport, shouldAnswer }, { at, tick = -Infinity }] = [
        source,
        this.answered.get(source) ?? { at: undefined, tick: undefined },
      ];
      return {
        name,
        isAirport,
        shouldAnswer,
        answeredAt: at,
        isSilent: performance.now() - tick > 2.5 * this.interval,
      };
    });
  }

  private askAll(): void {
    const { cursors } = this.recorder.state;
    for (const source of this.sources.filter((each) => !this.asked.has(each))) {
      const asking = source.ask(cursors[source.name]).then(
        (answer) => this.arrived.push({ source, answer }),
        (error: unknown) => this.arrived.push({ source, error }),
      );
      this.asked.set(
        source,
        asking.then(() => this.asked.delete(source)),
      );
    }
  }

  private async record(poll: PollResult): Promise<void> {
    const arrived = this.arrived.splice(0);
    poll.errors.push(
      ...arrived.flatMap(({ source, answer, error }) => (answer ? [] : `${source.name}: ${messageOf(error)}`)),
    );
    const answers = arrived.flatMap(({ source, answer }) => (answer ? { source, ...answer } : []));
    if (answers.length === 0) return;
    const cursors = Object.fromEntries(
      answers.flatMap(({ source, cursor }) => (cursor ? [[source.name, cursor]] : [])),
    );
    const tally = await this.recorder.append(
      answers.map(({ response }) => response),
      () => ({ cursors }),
    );
    for (const count of Object.keys(tally) as (keyof Tally)[]) poll[count] += tally[count];
    for (const { source, response } of answers) {
      this.answered.set(source, { at: response.receivedAt, tick: performance.now() });
      poll.responses += 1;
      poll.bad += response.bad;
      poll.unread += response.unread;
      if (response.at > response.receivedAt + MINUTE)
        poll.warnings.push(
          `${source.name}: it is stamped ${utcTime(response.at)}, which has not come, so our own time is used`,
        );
    }
  }

  /** Asks everyone, and records the answers. It ends when all have come or, if any has, at the deadline. */
  private async collect(poll: PollResult, deadline: number, changed?: () => Promise<void>): Promise<void> {
    this.askAll();
    for (;;) {
      const left = deadline - performance.now();
      await pTimeout(Promise.all(this.asked.values()), {
        milliseconds: Math.min(RECORD_EVERY_MS, left > 0 ? left : this.interval),
        message: false,
      });
      const before = poll.changes;
      await this.record(poll);
      if (this.asked.size + this.arrived.length === 0) return;
      if (performance.now() >= deadline && poll.responses + poll.errors.length > 0) break;
      if (poll.changes > before) await changed?.();
    }
    for (const { name } of this.asked.keys()) poll.errors.push(`${name}: no answer yet`);
  }

  /** It never throws: whatever goes wrong is in the result. `changed` is told of news that is recorded before the end. */
  async poll(deadline = Infinity, changed?: () => Promise<void>): Promise<PollResult> {
    const poll: PollResult = {
      ...{
        at: new Date(Date.now()).toISOString(),
        outcome: 'running',
        responses: 0,
        changes: 0,
        bad: 0,
        unread: 0,
        errors: [],
      },
      ...{ matched: 0, unmatched: 0, contradictory: 0, warnings: [] },
    };
    const save = (): void => {
      const { at, outcome, responses, changes, bad, unread, errors } = poll;
      this.recorder.state.savePoll({ at, outcome, responses, changes, bad, unread, errors });
    };
    const steps = [
      save,
      () => this.collect(poll, deadline, changed),
      () => this.recorder.tracker.follow(Date.now()),
      () => {
        poll.outcome = poll.responses === 0 ? 'failed' : poll.errors.length > 0 ? 'partial' : 'ok';
        save();
      },
    ];
    for (const step of steps) {
      try {
        await step();
      } catch (error) {
        poll.errors.push(asFailure(error).message.split('\n')[0] ?? '');
      }
    }
    return poll;
  }

  /** Polls at each interval until it is stopped. */
  async run(after: (poll: PollResult) => Promise<void> | void, changed?: () => Promise<void>): Promise<void> {
    const { signal } = this.stopping;
    while (!signal.aborted) {
      const next = performance.now() + this.interval;
      await after(await this.poll(next, changed));
      await sleep(Math.max(0, next - performance.now()), undefined, { signal }).catch(() => {});
    }
  }

  /** Cuts off the requests that are under way, so that `run` ends at once. */
  async stop(): Promise<void> {
    if (this.stopping.signal.aborted) return;
    this.stopping.abort();
    await Promise.all([...new Set(this.sources.map(({ client }) => client))].map((client) => client.close()));
  }
}
