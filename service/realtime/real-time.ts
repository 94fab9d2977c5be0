// Wires real time into the service: a feed fills the log, and the routes and MQTT show the state that follows.
import type { FastifyInstance } from 'fastify';
import type { Logger } from 'pino';
import { messageOf } from '../../base/failure.js';
import { RESUMED } from '../../formats/live/resumed.js';
import { withBreaksClosed } from '../../formats/siri/broken-journeys.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { countTooFastForHub } from '../../realtime/hub-speed.js';
import { KnownStops } from '../../realtime/known-stops.js';
import { currentJourneys, journeysForPlanners } from '../../realtime/live.js';
import type { Recorder } from '../../realtime/recorder.js';
import { currentVehicles } from '../../realtime/vehicles/current.js';
import { openWatch, type RealTimeChoice } from '../../realtime/watch.js';
import { withdraw } from '../../realtime/withdrawn.js';
import { addMap } from '../map/routes.js';
import { type Feed, liveFeed, sampleFeed, savedFeed } from './feeds.js';
import type { Live } from './live.js';
import { Requestors } from './requestors.js';
import { addRealTimeRoutes } from './routes.js';

export interface RealTime {
  addRoutes(server: FastifyInstance): void;
  /** How many of the extra journeys now in SIRI-ET Entur's hub would remove for their speed. */
  tooFastForHub(): number;
  stop(): Promise<void>;
}

/** Keeps the streams, boards and map up to date with what a feed records, until it is stopped. */
export async function streamFrom(
  invocation: Invocation,
  recorder: Recorder,
  feed: Feed,
  log: Logger,
): Promise<RealTime> {
  const { settings } = invocation.given;
  const url = settings['mqtt.url'];
  const broker = url ? (await import('./mqtt.js')).openBroker(url, settings, () => feed.now(), log) : undefined;
  const live: Live = {
    window: await recorder.tracker.follow(feed.now()),
    journeys: [],
    requestors: new Requestors(),
    vehicles: [],
  };
  async function refresh(): Promise<void> {
    const now = feed.now();
    live.window = await recorder.tracker.follow(now);
    live.journeys = journeysForPlanners(live.window, now);
    const knownStops = KnownStops.inNetex(live.window.plan.catalog);
    const inSiri = withBreaksClosed(knownStops.journeys(live.journeys));
    const withdrawn = withdraw(recorder.state, inSiri, now);
    live.requestors.update([...inSiri, ...withdrawn]);
    // MQTT has a broken journey whole, so it never had the one that resumes it.
    broker?.journeys.update([
      ...knownStops.journeys(currentJourneys(live.window, now)),
      ...withdrawn.filter(({ id }) => !RESUMED.test(id)),
    ]);
    live.vehicles = await currentVehicles(live.window, recorder.fleet, now);
    broker?.vehicles?.update(live.vehicles);
  }
  const report = (error: unknown): void =>
    log.error({ error: messageOf(error) }, 'Real time could not be brought up to date');
  await refresh();
  const running = feed.run(() => refresh().catch(report)).catch(report);
  return {
    addRoutes(server: FastifyInstance): void {
      addRealTimeRoutes(server, live, feed);
      addMap(server, live, feed, invocation);
    },
    tooFastForHub: () => countTooFastForHub(live.requestors.all, live.window.plan.catalog),
    async stop(): Promise<void> {
      await feed.stop();
      await running;
      await broker?.close();
      await recorder.close();
    },
  };
}

async function feedFor(choice: RealTimeChoice, recorder: Recorder, { given }: Invocation, log: Logger): Promise<Feed> {
  if (choice.sample) return sampleFeed(recorder);
  if (choice.replay) return savedFeed(recorder, choice.replay, log);
  return liveFeed(recorder, given.settings, log);
}

export async function startRealTime(invocation: Invocation, choice: RealTimeChoice, log: Logger): Promise<RealTime> {
  const recorder = await openWatch(invocation, choice);
  const feed = await feedFor(choice, recorder, invocation, log);
  return streamFrom(invocation, recorder, feed, log);
}
