import Fastify from 'fastify';
import { pino } from 'pino';
import { onTestFinished } from 'vitest';
import { replay } from '../../realtime/replay.js';
import { openWatch } from '../../realtime/watch.js';
import { streamFrom } from '../../service/realtime/real-time.js';
import { callOn } from './pipeline.js';

/** The streams and boards of a workspace in this process, on a clock that moves only with `hear`. */
export async function streaming(work, start) {
  const call = await callOn(work);
  const recorder = await openWatch(call, { replay: work });
  const clock = { now: Date.parse(start), health: [] };
  let changed = null;
  const feed = {
    ...{ now: () => clock.now, health: () => clock.health, refreshMs: 200, stop() {} },
    run: async (refresh) => {
      changed = refresh;
    },
  };
  const realTime = await streamFrom(call, recorder, feed, pino({ level: 'error' }));
  const server = Fastify({ forceCloseConnections: true });
  realTime.addRoutes(server);
  const address = await server.listen({ host: '127.0.0.1', port: 0 });
  let stopping = null;
  const stop = () => {
    stopping ??= server.close().then(realTime.stop);
    return stopping;
  };
  onTestFinished(stop);
  /** Takes responses, as files by name or as a list, and moves the clock. */
  async function hear(time, files = {}) {
    const saved = Array.isArray(files)
      ? files
      : Object.entries(files).map(([name, text]) => ({ name, read: async () => Buffer.from(text) }));
    await replay(saved, recorder);
    clock.now = new Date(time).getTime();
    await changed();
  }
  return { address, clock, hear, stop, get: (path, options) => fetch(address + path, options) };
}

/** A board's rows as a browser shows them. */
export async function rowsOn(page, url) {
  if (url) await page.goto(url);
  return (await page.locator('tbody tr:visible').allInnerTexts()).map((row) => row.replace(/\s+/g, ' ').trim());
}

/** A board's rows as text, without a browser. They are as on a phone. */
export async function boardOf(get, stop) {
  const page = await (await get(`/board/${stop}?all`)).text();
  return [...page.matchAll(/<tr><td.*?<\/tr>/gs)].map(([row]) =>
    row
      .replaceAll('<wbr>', '')
      .replace(/<(small|td) class="[^"]*wide">.*?<\/\1>|<[^>]*>/gs, ' ')
      .replace(/\s+/g, ' ')
      .trim(),
  );
}
