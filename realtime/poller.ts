import { setTimeout as sleep } from 'node:timers/promises';
import { HOUR, utcDate, utcTime } from '../base/dates.js';
import { asFailure, messageOf } from '../base/failure.js';
import { groupBy } from '../base/grouping.js';
import { PoliteClient } from '../base/http/client.js';
import { causeOf, requestUrl } from '../formats/avinor/request.js';
import type { TimedResponse } from '../formats/live/observation.js';
import { readRealTime } from '../formats/live/read.js';
import { readAirports } from '../formats/reference/tables.js';
import { watchWindow } from '../settings/combinations.js';
import type { Settings } from '../settings/definitions.js';
import { clientOptions } from '../settings/network.js';
import { referencePath } from '../settings/paths.js';
import type { Live } from './live.js';
import type { Poll } from './polls.js';
import type { Recorder } from './recorder.js';
import type { Cursor } from './watch-state.js';

export type PollResult = Poll & { matched?: number; unmatched?: number };

/** A flight that comes into the window unchanged is not among the changes, so all is asked for now and then. */
const ASK_FOR_ALL_EVERY = HOUR;

/** Polls Avinor's airports, or the addresses in the settings, into the log. */
export class Poller {
  /** When each airport or address last answered. */
  readonly answeredAt = new Map<string, number>();
  private readonly client: PoliteClient;
  private readonly stopping = new AbortController();
  private readonly airports: string[];

  constructor(
    private readonly settings: Settings,
    private readonly recorder: Recorder,
    private readonly live: Live,
  ) {
    this.client = new PoliteClient(clientOptions(settings));
    this.airports = settings['watch.urls']?.length
      ? []
      : readAirports(referencePath('airports', settings)).map(({ iata }) => iata);
  }

  private async askAirport(airport: string, saved: Cursor | undefined, now: number): Promise<[TimedResponse, Cursor]> {
    const cursor = saved && now - saved.wholeAt < ASK_FOR_ALL_EVERY ? saved : undefined;
    const url = requestUrl(watchWindow(this.settings), airport, now);
    if (cursor) url.searchParams.set('lastUpdate', utcTime(cursor.lastUpdate));
    const response = await this.ask(url, now);
    if (response.airport !== airport) throw new Error('the answer is not about this airport');
    return [response, { lastUpdate: response.at, wholeAt: cursor?.wholeAt ?? now }];
  }

  private async ask(url: URL, now: number): Promise<TimedResponse> {
    const bytes = await this.client.get(url);
    const response = await readRealTime(bytes).catch((error: unknown) => Promise.reject(new Error(causeOf(error))));
    return { ...response, at: response.at ?? now };
  }

  /** Asks everyone once, and records the answers. One that fails is named in the result, and asked again next time. */
  private async collect(poll: PollResult, now: number): Promise<void> {
    const saved = this.recorder.state.cursors;
    const requests: [name: string, answer: Promise<[TimedResponse, Cursor?]>][] = [
      ...this.airports.map((airport): (typeof requests)[number] => [
        airport,
        this.askAirport(airport, saved[airport], now),
      ]),
      // An address can hold a key, so it is named by its number in the list.
      ...(this.settings['watch.urls'] ?? []).map((url, index): (typeof requests)[number] => [
        `address ${index + 1}`,
        this.ask(new URL(url), now).then((response) => [response]),
      ]),
    ];
    const answers: { name: string; response: TimedResponse; cursor?: Cursor }[] = [];
    for (const [index, settled] of (await Promise.allSettled(requests.map(([, answer]) => answer))).entries()) {
      const name = requests[index]?.[0] ?? '';
      if (settled.status === 'fulfilled') answers.push({ name, response: settled.value[0], cursor: settled.value[1] });
      else poll.errors.push(`${name}: ${messageOf(settled.reason)}`);
    }
    answers.sort((a, b) => a.response.at - b.response.at || (a.name < b.name ? -1 : 1));
    for (const ofDay of groupBy(answers, ({ response }) => utcDate(response.at)).values()) {
      const cursors = Object.fromEntries(ofDay.flatMap(({ name, cursor }) => (cursor ? [[name, cursor]] : [])));
      poll.changes += await this.recorder.append(
        ofDay.map(({ response }) => response),
        () => ({ cursors }),
      );
      for (const { name, response } of ofDay) {
        this.answeredAt.set(name, now);
        poll.responses += 1;
        poll.bad += response.bad;
      }
    }
  }

  /** It never throws: whatever goes wrong is in the result. */
  async poll(): Promise<PollResult> {
    const now = Date.now();
    const poll: PollResult = {
      at: new Date(now).toISOString(),
      outcome: 'running',
      responses: 0,
      changes: 0,
      bad: 0,
      errors: [],
    };
    const steps = [
      () => this.recorder.state.savePoll(poll),
      () => this.collect(poll, now),
      async () => {
        poll.outcome = poll.responses === 0 ? 'failed' : poll.errors.length > 0 ? 'partial' : 'ok';
        this.recorder.state.savePoll(poll);
        await this.live.followPlan(now);
        Object.assign(poll, await this.live.matches(poll.changes));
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
  async run(after: (poll: PollResult) => Promise<void> | void): Promise<void> {
    const { signal } = this.stopping;
    while (!signal.aborted) {
      const next = Date.now() + this.settings['watch.interval'];
      await after(await this.poll());
      await sleep(Math.max(0, next - Date.now()), undefined, { signal }).catch(() => {});
    }
  }

  /** Cuts off the requests that are under way, so that `run` ends at once. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await this.client.close();
  }
}
