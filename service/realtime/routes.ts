// The HTTP routes of real time: the SIRI and GTFS-realtime streams, and the departure boards.
import type { FastifyInstance } from 'fastify';
import { messageOf } from '../../base/failure.js';
import { tripUpdates } from '../../formats/gtfs/realtime-write.js';
import { estimatedTimetable } from '../../formats/siri/estimated-timetable.js';
import { readTimetableRequest } from '../../formats/siri/request.js';
import { stopMonitoring } from '../../formats/siri/stop-monitoring.js';
import { KnownStops } from '../../realtime/known-stops.js';
import { producerOf, visitsAt } from '../../realtime/live.js';
import { type BoardView, boardPage } from './board.js';
import { boardIndex, unknownStopPage } from './board-index.js';
import { dataTime, type Feed } from './feeds.js';
import type { Live } from './live.js';
import { addVehicleStreams } from './vehicle-routes.js';

const XML = 'application/xml; charset=utf-8';
const HTML = 'text/html; charset=utf-8';

const MOST_REQUEST_BYTES = 256 * 1024;

type ByStop = { Params: { '*': string }; Querystring: { all?: string } };

function addStreams(server: FastifyInstance, live: Live, feed: Feed): void {
  // Consumers send their XML under any content type.
  server.removeAllContentTypeParsers();
  server.addContentTypeParser(
    '*',
    { parseAs: 'buffer', bodyLimit: MOST_REQUEST_BYTES },
    async (_: unknown, body: Buffer) => body,
  );
  addVehicleStreams(server, live, feed);
  server.get('/siri/et', (_, reply) =>
    reply.type(XML).send(estimatedTimetable(live.requestors.all, producerOf(live.window, feed.now()))),
  );
  server.post<{ Body?: Buffer }>('/siri/et', async ({ body = Buffer.alloc(0) }, reply) => {
    const request = await readTimetableRequest(body).catch(messageOf);
    if (typeof request === 'string') return reply.code(400).send({ error: request });
    const now = feed.now();
    return reply
      .type(XML)
      .send(estimatedTimetable(live.requestors.newsFor(request, now), producerOf(live.window, now)));
  });
  server.get('/gtfs-rt/trip-updates', (_, reply) => {
    const journeys = KnownStops.inGtfs(live.window.plan.catalog).journeys(live.journeys);
    const times = journeys.map(({ recordedAt }) => recordedAt);
    return reply.type('application/x-protobuf').send(tripUpdates(journeys, dataTime(feed, times)));
  });
  server.get<ByStop>('/siri/sm/*', async ({ params }, reply) => {
    const { window } = live;
    const now = feed.now();
    const stopIds = window.plan.catalog.stopsAt(params['*'], now).map(({ stopId }) => stopId);
    if (stopIds.length === 0)
      return reply.code(404).send({ error: 'The timetable has no such stop. /board lists them.' });
    return reply.type(XML).send(stopMonitoring(await visitsAt(window, stopIds, now), producerOf(window, now)));
  });
}

/** The address of the list of boards, from a page's. It is relative, so that it works under any path of a proxy. */
function indexFrom(url: string): string {
  const [path = ''] = url.split('?');
  const depth = path.split('/').length - 2;
  return `${'../'.repeat(depth)}board`;
}

function addBoards(server: FastifyInstance, live: Live, feed: Feed): void {
  const view = (): BoardView => ({
    now: feed.now(),
    health: feed.health(),
    refreshMs: feed.refreshMs,
    catalog: live.window.plan.catalog,
  });
  server.get<{ Querystring: { q?: string } }>('/board', ({ query }, reply) =>
    reply.type(HTML).send(boardIndex(view(), String(query.q ?? ''))),
  );
  server.setNotFoundHandler(({ headers, url }, reply) =>
    headers.accept?.includes('text/html')
      ? reply
          .code(404)
          .type(HTML)
          .send(unknownStopPage(view(), url.split(/[/?]/).at(-1) ?? '', indexFrom(url)))
      : reply.code(404).send({ error: 'There is no such path.' }),
  );
  server.get<ByStop>('/board/*', async ({ params, query, url }, reply) => {
    const { window } = live;
    const name = params['*'];
    const index = indexFrom(url);
    if (name === '') return reply.redirect(index);
    const stops = window.plan.catalog.stopsAt(name.replace(/\/$/, ''), feed.now());
    const [first] = stops;
    // The stops of a station share one board, under the station's name.
    const stop = first && stops.length > 1 ? { ...first, name: first.stationName, platformCode: null } : first;
    if (!stop)
      return reply
        .code(404)
        .type(HTML)
        .send(unknownStopPage(view(), name, index));
    const stopIds = stops.map(({ stopId }) => stopId);
    const visits = await visitsAt(window, stopIds, feed.now());
    return reply
      .type(HTML)
      .header('cache-control', 'no-store')
      .send(boardPage(stop, visits, view(), index, query.all !== undefined));
  });
}

export function addRealTimeRoutes(server: FastifyInstance, live: Live, feed: Feed): void {
  // The streams get a scope of their own, since they change how a request's body is parsed.
  server.register(async (own) => addStreams(own, live, feed));
  addBoards(server, live, feed);
}
