import type { FastifyInstance, FastifyReply } from 'fastify';
import { tripUpdates } from '../../formats/gtfs/realtime-write.js';
import { estimatedTimetable } from '../../formats/siri/estimated-timetable.js';
import { stopMonitoring, type Visit } from '../../formats/siri/stop-monitoring.js';
import type { Live } from '../../realtime/live.js';
import type { Stop } from '../../timetable/model.js';
import { type BoardView, boardIndex, boardPage } from './board.js';

/** Where real time stands, whether that is by the clock or in a replay. */
export interface Clock {
  now(): number;
  /** When the source last answered, for this airport if it is asked by airport. */
  answeredAt(code?: string | null): number | undefined;
  /** The time between polls. */
  interval: number;
  refreshMs: number;
}

const [XML, HTML] = ['application/xml; charset=utf-8', 'text/html; charset=utf-8'];

export function addRealTimeRoutes(server: FastifyInstance, live: Live, clock: Clock): void {
  function viewOf(stop?: Stop): BoardView {
    const [now, answeredAt] = [clock.now(), clock.answeredAt(stop?.code)];
    const { timeZone, codespace } = live.producer(now);
    // One lost poll is no outage.
    const isStale = answeredAt === undefined || now - answeredAt > 2.5 * clock.interval;
    return {
      now,
      timeZone,
      answeredAt,
      isStale,
      refreshMs: clock.refreshMs,
      isFromAvinor: codespace === 'AVI',
      isSynthetic: live.dataset?.is_synthetic ?? false,
    };
  }

  function byStop(path: string, type: string, render: (stop: Stop, visits: Visit[]) => string): void {
    server.get<{ Params: { stop: string } }>(path, async ({ params }, reply: FastifyReply) => {
      const stop = live.findStop(params.stop);
      if (!stop) return reply.code(404).send({ error: 'The timetable has no such stop. /board lists them.' });
      return reply.type(type).send(render(stop, await live.visits(stop, clock.now())));
    });
  }

  server.get('/siri/et', (_, reply) => {
    const xml = estimatedTimetable(live.journeys, live.producer(clock.now()));
    return xml ? reply.type(XML).send(xml) : reply.code(204).send();
  });
  // The header's timestamp is the data's, so that a consumer can tell when it has gone stale.
  server.get('/gtfs-rt/trip-updates', (_, reply) =>
    reply
      .type('application/x-protobuf')
      .send(tripUpdates(live.journeys, live.gtfsIds, clock.answeredAt() ?? clock.now())),
  );
  server.get('/board', (_, reply) => reply.type(HTML).send(boardIndex(live.stops, viewOf())));
  byStop('/siri/sm/:stop', XML, (_, visits) => stopMonitoring(visits, live.producer(clock.now())));
  byStop('/board/:stop', HTML, (stop, visits) => boardPage(stop, visits, viewOf(stop)));
}
