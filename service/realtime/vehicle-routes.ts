// The HTTP routes of the two position streams: GTFS-realtime and SIRI Vehicle Monitoring.
import type { FastifyInstance } from 'fastify';
import { messageOf } from '../../base/failure.js';
import { vehiclePositions } from '../../formats/gtfs/vehicle-positions.js';
import type { LiveVehicle } from '../../formats/live/live-vehicle.js';
import { readVehicleRequest } from '../../formats/siri/request.js';
import { vehicleMonitoring, vehiclesAskedFor } from '../../formats/siri/vehicle-monitoring.js';
import { KnownStops } from '../../realtime/known-stops.js';
import { producerOf } from '../../realtime/live.js';
import { dataTime, type Feed } from './feeds.js';
import { type Live, vehiclesAt } from './live.js';

const XML = 'application/xml; charset=utf-8';

const inSiri = (live: Live, now: number): LiveVehicle[] =>
  KnownStops.inNetex(live.window.plan.catalog).vehicles(vehiclesAt(live, now));

/** The server must hand over a request's body as bytes. */
export function addVehicleStreams(server: FastifyInstance, live: Live, feed: Feed): void {
  server.get('/gtfs-rt/vehicle-positions', (_, reply) => {
    const vehicles = KnownStops.inGtfs(live.window.plan.catalog).vehicles(vehiclesAt(live, feed.now()));
    const times = vehicles.map(({ at }) => at);
    return reply.type('application/x-protobuf').send(vehiclePositions(vehicles, dataTime(feed, times)));
  });
  server.get('/siri/vm', (_, reply) => {
    const now = feed.now();
    return reply.type(XML).send(vehicleMonitoring(inSiri(live, now), producerOf(live.window, now)));
  });
  server.post<{ Body?: Buffer }>('/siri/vm', async ({ body = Buffer.alloc(0) }, reply) => {
    const request = await readVehicleRequest(body).catch(messageOf);
    if (typeof request === 'string') return reply.code(400).send({ error: request });
    const now = feed.now();
    const vehicles = vehiclesAskedFor(inSiri(live, now), request);
    return reply.type(XML).send(vehicleMonitoring(vehicles, producerOf(live.window, now)));
  });
}
