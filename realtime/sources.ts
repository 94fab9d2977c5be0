// The real-time sources that are polled, and how each is asked: Avinor's airports, or the addresses in watch.urls.

import { HOUR, MINUTE, utcTime } from '../base/dates.js';
import { ServerSays } from '../base/failure.js';
import { type Headers, PoliteClient } from '../base/http/client.js';
import { secretsSentTo } from '../base/secrets/parts.js';
import type { Secret } from '../base/secrets/registry.js';
import { causeOf, requestUrl } from '../formats/avinor/request.js';
import type { TimedResponse } from '../formats/live/observation.js';
import { readRealTime } from '../formats/live/read.js';
import { readAirports } from '../formats/reference/tables.js';
import type { OnNote } from '../formats/reference/unknown-columns.js';
import { watchWindow } from '../settings/combinations.js';
import type { Settings } from '../settings/definitions.js';
import { clientOptions } from '../settings/network.js';
import { referencePath } from '../settings/paths.js';
import type { Cursor } from './watch-state.js';

export interface Answer {
  response: TimedResponse & { receivedAt: number };
  /** Only for an airport: where its polling was left, so that the next request can ask for just the changes. */
  cursor?: Cursor;
}

/** One of Avinor's airports, or an address. */
export interface Source {
  /** An airport's code, or "address 2". An address is never shown, since it can hold a key. */
  name: string;
  isAirport: boolean;
  /** False for an airport that the feed is known not to cover. */
  shouldAnswer: boolean;
  client: PoliteClient;
  ask(cursor?: Cursor): Promise<Answer>;
}

/**
 * Avinor is usually asked only for changes. An unchanged flight that has moved into the hours that we ask about is not
 * among those, so this often Avinor is asked for everything.
 */
const ASK_FOR_ALL_EVERY = HOUR;

/** A server that has journeys and has not changed its timestamp for this long has stopped. */
const STUCK_AFTER = 15 * MINUTE;

/** A request that takes longer than this no longer counts against the client's limit on requests at a time. */
const PATIENCE_MS = 2000;

/** Gives the zone of times that name none. */
type ZoneOf = () => string;

interface Request {
  url: URL;
  headers?: Headers;
  /** The secrets in those, which the server may quote in an error. */
  sent: Secret[];
}

async function responseFrom(
  client: PoliteClient,
  { url, headers, sent }: Request,
  feed: string,
  zoneOf?: ZoneOf,
): Promise<Answer['response']> {
  const bytes = await client.get(url, headers);
  const receivedAt = Date.now();
  const response = await readRealTime(bytes, { receivedAt, timeZone: zoneOf?.() }).catch((error: unknown) =>
    Promise.reject(new Error(error instanceof ServerSays ? error.hiding(sent).message : causeOf(error, sent))),
  );
  return { ...response, at: response.at ?? receivedAt, feed: response.airport ?? feed, receivedAt };
}

function airportSources(settings: Settings, client: PoliteClient, onNote: OnNote): Source[] {
  const window = watchWindow(settings);
  const sent = secretsSentTo(window.url);
  return readAirports(referencePath('airports', settings), onNote).map(({ iata, is_covered }) => ({
    name: iata,
    isAirport: true,
    shouldAnswer: is_covered,
    client,
    async ask(saved?: Cursor): Promise<Answer> {
      const now = Date.now();
      // To ask for the changes since a time that has not come would hide them all.
      const asksForChanges =
        saved && saved.wholeAt <= now && now < saved.wholeAt + ASK_FOR_ALL_EVERY && saved.lastUpdate <= now;
      const url = requestUrl(window, iata, now);
      if (asksForChanges) url.searchParams.set('lastUpdate', utcTime(saved.lastUpdate));
      const response = await responseFrom(client, { url, sent }, iata);
      if (response.airport !== iata) throw new Error('the answer is not about this airport');
      // After a timestamp from the future, the next poll asks for everything.
      const isFromFuture = response.at > response.receivedAt + MINUTE;
      const lastWholeAt = asksForChanges ? saved.wholeAt : now;
      return {
        response: { ...response, isWhole: !asksForChanges },
        cursor: { lastUpdate: Math.min(response.at, now), wholeAt: isFromFuture ? 0 : lastWholeAt },
      };
    },
  }));
}

function addressSource(url: URL, number: number, settings: Settings, client: PoliteClient, zoneOf: ZoneOf): Source {
  const own = settings['watch.headers']?.filter(({ address = number }) => address === number) ?? [];
  const name = `address ${number}`;
  const headers = Object.fromEntries(own.map((header) => [header.name, header.value]));
  const request = { url, headers, sent: secretsSentTo(url.href, headers) };
  /** The timestamp of its last response, and since when it has given that. */
  let last = { stamp: 0, since: 0 };
  return {
    name,
    isAirport: false,
    shouldAnswer: true,
    client,
    async ask(): Promise<Answer> {
      const response = await responseFrom(client, request, name, zoneOf);
      if (response.at !== last.stamp) last = { stamp: response.at, since: performance.now() };
      const shouldChange = response.source !== 'avinor' && response.observations.length > 0;
      if (shouldChange && performance.now() - last.since > STUCK_AFTER)
        throw new Error(`it still gives its response of ${utcTime(response.at)}`);
      return { response };
    },
  };
}

/**
 * The addresses in the settings, or else Avinor's airports.
 * Each server has a client, so one's pause holds up no other. `onNote` is told of unknown columns among the airports.
 */
export function sourcesOf(settings: Settings, zoneOf: ZoneOf, onNote: OnNote): Source[] {
  const newClient = (): PoliteClient => new PoliteClient({ ...clientOptions(settings), patience: PATIENCE_MS });
  const urls = settings['watch.urls']?.map((url) => new URL(url)) ?? [];
  if (urls.length === 0) return airportSources(settings, newClient(), onNote);
  const clients = new Map<string, PoliteClient>();
  return urls.map((url, index) => {
    const client = clients.get(url.origin) ?? newClient();
    clients.set(url.origin, client);
    return addressSource(url, index + 1, settings, client, zoneOf);
  });
}
