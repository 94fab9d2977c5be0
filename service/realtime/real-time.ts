import type { FastifyInstance } from 'fastify';
import type { Logger } from 'pino';
import { messageOf } from '../../base/failure.js';
import type { Workspace } from '../../pipeline/workspace.js';
import type { RealTimeChoice } from '../../realtime/watch.js';
import { openWatch } from '../../realtime/watch.js';
import type { GivenSettings } from '../../settings/load.js';
import { liveFeed, sampleFeed, savedFeed } from './feeds.js';
import { addRealTimeRoutes } from './routes.js';

export interface RealTime {
  addRoutes(server: FastifyInstance): void;
  stop(): Promise<void>;
}

/** Starts watching, and keeps the streams up to date with the log. */
export async function startRealTime(
  workspace: Workspace,
  given: GivenSettings,
  choice: RealTimeChoice,
  log: Logger,
): Promise<RealTime> {
  const { settings } = given;
  const watch = await openWatch(workspace, given, choice);
  const feed = await (choice.sample
    ? sampleFeed(watch)
    : choice.replay
      ? savedFeed(watch, choice.replay, log)
      : liveFeed(watch, settings, log));
  const url = settings['mqtt.url'];
  const publisher = url
    ? new (await import('./mqtt.js')).JourneyPublisher(url, settings['mqtt.topic'], log)
    : undefined;

  const report = (error: unknown): void =>
    log.error({ error: messageOf(error) }, 'Real time could not be brought up to date');
  const changed = (): Promise<void> =>
    watch.live.refresh(feed.now()).then(() => publisher?.update(watch.live.journeys), report);
  await changed();
  const running = feed.run(changed).catch(report);
  return {
    addRoutes: (server) => addRealTimeRoutes(server, watch.live, feed),
    async stop(): Promise<void> {
      await feed.stop();
      await running;
      await publisher?.close();
      await watch.recorder.close();
    },
  };
}
