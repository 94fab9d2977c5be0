// The HTTP routes of the live map: its page, its scripts and styles, and its data.
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { packagePath } from '../../base/package.js';
import { counted } from '../../base/wording.js';
import { AVINOR_CREDIT } from '../../formats/avinor/credit.js';
import type { Invocation } from '../../pipeline/invocation.js';
import type { Feed } from '../realtime/feeds.js';
import { type Live, vehiclesAt } from '../realtime/live.js';
import { vehicleJson } from '../realtime/vehicle-json.js';
import { Network } from './network.js';
import { mapPage } from './page.js';

const { resolve } = createRequire(import.meta.url);

/** By the name that the page asks for. */
const FILES = {
  'leaflet.js': resolve('leaflet/dist/leaflet.js'),
  'leaflet.css': resolve('leaflet/dist/leaflet.css'),
  'map.css': packagePath('service/map/browser/map.css'),
  'main.js': packagePath('service/map/browser/main.js'),
  'feed.js': packagePath('service/map/browser/feed.js'),
  'canvas.js': packagePath('service/map/browser/canvas.js'),
  'painters.js': packagePath('service/map/browser/painters.js'),
  'panels.js': packagePath('service/map/browser/panels.js'),
};

async function sendPacked(reply: FastifyReply, json: Buffer): Promise<FastifyReply> {
  reply.type('application/json; charset=utf-8').header('cache-control', 'no-store');
  const takesGzip = /\bgzip\b/.test(reply.request.headers['accept-encoding'] ?? '');
  return takesGzip ? reply.header('content-encoding', 'gzip').send(json) : reply.send(await promisify(gunzip)(json));
}

/** Avinor's airports give no positions, so their silence does not matter here. */
function silenceWarning(feed: Feed): string | undefined {
  const sources = feed.health().filter(({ isAirport }) => !isAirport);
  const silent = sources.filter(({ isSilent }) => isSilent).length;
  if (silent === 0) return undefined;
  const from = silent < sources.length ? ` from ${silent} of ${counted(sources.length, 'source')}` : '';
  return `Nothing is being received${from}. Vehicles may be missing, or may have moved.`;
}

/** It is HTML, and has nothing of a feed's in it. */
function creditFor({ window }: Live): string | undefined {
  const { dataset } = window.plan.catalog;
  if (dataset?.isSynthetic) return 'This day is synthetic';
  return dataset?.isFlights ? AVINOR_CREDIT.text : undefined;
}

export function addMap(server: FastifyInstance, live: Live, feed: Feed, invocation: Invocation): void {
  const network = new Network(invocation);
  server.get('/map', (_, reply) => reply.type('text/html; charset=utf-8').send(mapPage(invocation.given.settings)));
  server.get('/map/', (_, reply) => reply.redirect('../map'));
  for (const [name, path] of Object.entries(FILES)) {
    const type = name.endsWith('.css') ? 'text/css' : 'text/javascript';
    server.get(`/map/${name}`, async (_, reply) =>
      reply
        .type(`${type}; charset=utf-8`)
        .header('cache-control', 'no-cache')
        .send(await readFile(path)),
    );
  }
  server.get('/map/network.json', async (_, reply) => sendPacked(reply, await network.packed()));
  server.get('/map/vehicles.json', async (_, reply) => {
    const now = feed.now();
    const answer = {
      now: new Date(now).toISOString(),
      refreshMs: feed.refreshMs,
      network: network.version,
      warning: silenceWarning(feed),
      credit: creditFor(live),
      vehicles: vehiclesAt(live, now).map(vehicleJson),
    };
    return sendPacked(reply, await promisify(gzip)(JSON.stringify(answer)));
  });
}
