import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { CRC32C } from '@google-cloud/storage';
import grpc from '@grpc/grpc-js';
import { fromJSON } from '@grpc/proto-loader';
import { onTestFinished } from 'vitest';

/** An HTTP server on loopback, for the length of the test. */
export async function loopback(handle) {
  const server = createServer((request, response) =>
    handle(new URL(request.url, 'http://loopback'), response, request),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `http://127.0.0.1:${server.address().port}`;
}

export const FAULTS = {
  stall: (response, body) => response.write(body.slice(0, 20)),
  silence: () => {},
  reset: (response, body) => response.write(body.slice(0, 20), () => response.socket.resetAndDestroy()),
  short: (response, body) => response.end(body.slice(0, -5)),
  empty: (response) => response.end(),
  html: (response) => response.end('<!DOCTYPE html><html><body>Maintenance</body></html>'),
  429: (response) => response.writeHead(429).end(),
  500: (response) => response.writeHead(500).end(),
  403: (response) => response.writeHead(403).end(),
};

/** Answers with `bodyFor(airport)`, or with `faults[airport]` while that is set. */
export async function fakeAvinor(bodyFor) {
  const avinor = { requests: [], faults: {}, bodyFor };
  const base = await loopback((url, response) => {
    const airport = url.searchParams.get('airport');
    avinor.requests.push({ airport, search: url.search, at: Date.now() });
    (avinor.faults[airport] ?? ((reply, body) => reply.end(body)))(response, avinor.bodyFor(airport, url));
  });
  return Object.assign(avinor, { url: `${base}/feed` });
}

/** Cloud Storage's multipart upload and media download. `objects` is keyed by bucket and name. If `afterUpload` gives true, the answer is lost. */
export async function fakeStorage() {
  const storage = { objects: new Map(), uploads: 0, fault: undefined };
  const checksum = (content) => {
    const crc = new CRC32C();
    crc.update(content);
    return crc.toString();
  };
  storage.url = await loopback(async (url, response, request) => {
    const body = Buffer.concat(await request.toArray());
    if (storage.fault) return storage.fault(response, '');
    const [, bucket, name] = /\/b\/([^/]+)\/o\/?(.*)/.exec(url.pathname);
    if (request.method === 'GET') {
      const content = storage.objects.get(`${bucket}/${decodeURIComponent(name)}`);
      return content
        ? response.writeHead(200, { 'x-goog-hash': `crc32c=${checksum(content)}` }).end(content)
        : response.writeHead(404).end('No such object');
    }
    const part = body.toString('latin1').split(`--${request.headers['content-type'].split('boundary=')[1]}`)[2];
    const content = Buffer.from(part.slice(part.indexOf('\r\n\r\n') + 4, -2), 'latin1');
    const key = `${bucket}/${url.searchParams.get('name')}`;
    // As for an account that may only create objects.
    if (storage.objects.has(key)) return response.writeHead(403).end();
    if (!body.includes(`"crc32c":"${checksum(content)}"`)) return response.writeHead(400).end();
    storage.objects.set(key, content);
    storage.uploads += 1;
    if (await storage.afterUpload?.()) return response.socket.resetAndDestroy();
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ crc32c: checksum(content) }));
  });
  return storage;
}

/** Pub/Sub's Publish, from the protos that its client ships. Each message notes what `witness` gave as it came. */
export async function fakePubSub(witness = () => undefined) {
  const protos = JSON.parse(readFileSync('node_modules/@google-cloud/pubsub/build/protos/protos.json', 'utf8'));
  const { Publisher } = grpc.loadPackageDefinition(fromJSON(protos)).google.pubsub.v1;
  const pubsub = { messages: [], calls: 0, isDown: false };
  const server = new grpc.Server();
  server.addService(Publisher.service, {
    async Publish({ request }, reply) {
      pubsub.calls += 1;
      if (pubsub.isDown) return reply({ code: grpc.status.UNAVAILABLE, message: 'down' });
      pubsub.messages.push(
        ...request.messages.map(({ attributes }) => ({ topic: request.topic, attributes, seen: witness() })),
      );
      await pubsub.afterMessage?.();
      reply(null, { messageIds: request.messages.map(() => '1') });
    },
  });
  const port = await new Promise((resolve) =>
    server.bindAsync('127.0.0.1:0', grpc.ServerCredentials.createInsecure(), (_, bound) => resolve(bound)),
  );
  onTestFinished(() => server.forceShutdown());
  return Object.assign(pubsub, { host: `127.0.0.1:${port}` });
}

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}
