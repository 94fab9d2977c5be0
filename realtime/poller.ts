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
  /** When it last answered. It is unset if it never has. */
  answeredAt?: number;
  /** Whether it has missed two polls or more. One lost poll is no outage. */
  isSilent: boolean;
}

/** The answers that have come are recorded after this long, without waiting for the slower sources. */
const RECORD_EVERY_MS = 10_000;

const newPoll = (): PollResult => ({
  at: new Date(Date.now()).toISOString(),
  outcome: 'running',
  responses: 0,
  changes: 0,
  bad: 0,
  unread: 0,
  errors: [],
  matched: 0,
  unmatched: 0,
  contradictory: 0,
  warnings: [],
});

function outcomeOf({ responses, errors }: Poll): Poll['outcome'] {
  if (responses === 0) return 'failed';
  return errors.length > 0 ? 'partial' : 'ok';
}

/**
 * Polls Avinor's airports, or the addresses in the settings, into the log.
 * It measures time with `performance.now()`, which does not jump when the machine's clock is set.
 */
export class Poller {
  private readonly sources: Source[];
  /** When each source last answered: `at` by the machine's clock, and `tick` by `performance.now()`. */
  private readonly answered = new Map<Source, { at: number; tick: number }>();
  /** A source is not asked again until it has answered or failed, which may be during a later poll. */
  private readonly asked = new Map<Source, Promise<unknown>>();
  /** The answers and failures that are not yet recorded. */
  private readonly arrived: { source: Source; answer?: Answer; error?: unknown }[] = [];
  /** What there is to say about the airports table. The first poll says it, among its warnings. */
  private readonly notes: string[] = [];
  private readonly stopping = new AbortController();
  private readonly interval: number;

  constructor(
    settings: Settings,
    private readonly recorder: Recorder,
  ) {
    this.sources = sourcesOf(
      settings,
      () => recorder.timeZone,
      ({ message }) => this.notes.push(message),
    );
    this.interval = settings['watch.interval'];
  }

  get health(): Health[] {
    return this.sources.map((source) => {
      const { name, isAirport, shouldAnswer } = source;
      const last = this.answered.get(source);
      const isSilent = !last || performance.now() - last.tick > 2.5 * this.interval;
      return { name, isAirport, shouldAnswer, answeredAt: last?.at, isSilent };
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
    for (const { source, answer, error } of arrived)
      if (!answer) poll.errors.push(`${source.name}: ${messageOf(error)}`);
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
          `${source.name}: it is stamped ${utcTime(response.at)}, which is in the future, so the time of the poll is used`,
        );
    }
  }

  /** Asks every source, and records the answers. It ends when all have come or, once any has, at the deadline. */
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

  /**
   * Polls once. It never throws: whatever goes wrong is in the result.
   * `changed` runs each time that news is recorded while slower sources are still awaited.
   */
  async poll(deadline = Infinity, changed?: () => Promise<void>): Promise<PollResult> {
    const poll = newPoll();
    poll.warnings.push(...this.notes.splice(0));
    const save = (): void => {
      const { at, outcome, responses, changes, bad, unread, errors } = poll;
      this.recorder.state.savePoll({ at, outcome, responses, changes, bad, unread, errors });
    };
    const steps = [
      save,
      () => this.collect(poll, deadline, changed),
      () => this.recorder.tracker.follow(Date.now()),
      () => {
        poll.outcome = outcomeOf(poll);
        save();
      },
    ];
    // A step that fails does not stop the later ones, so that the outcome is always saved.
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
