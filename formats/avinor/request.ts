// Asks one of Avinor's feeds for one airport's flights.

import { createReadStream } from 'node:fs';
import { HOUR, utcDate } from '../../base/dates.js';
import { messageOf } from '../../base/failure.js';
import type { PoliteClient } from '../../base/http/client.js';
import { quoteOf, type Secret } from '../../base/secrets/registry.js';
import type { FetchWindow } from '../../settings/combinations.js';
import { type ResponseHead, readResponse } from './response.js';

/**
 * `back` and `ahead` are milliseconds before and after `now`. Service type J is scheduled passenger flights, and
 * direction D is departures. The parameters' names are case-sensitive, and Avinor silently ignores a misspelt one.
 */
export function requestUrl({ feed, url, back, ahead }: FetchWindow, airport: string, now: number): URL {
  const parameters =
    feed === 'status'
      ? { airport, TimeFrom: back / HOUR, TimeTo: ahead / HOUR, serviceType: 'J' }
      : { airport, PeriodFrom: utcDate(now - back), PeriodTo: utcDate(now + ahead), direction: 'D' };
  const request = new URL(url);
  for (const [name, value] of Object.entries(parameters)) request.searchParams.set(name, String(value));
  return request;
}

/**
 * Why a response cannot be read, in words that can follow a colon: the first sentence of the parser's error, without
 * its place. The error may quote a part of the response, such as a tag, so the secrets that were `sent` are hidden.
 */
export const causeOf = (error: unknown, sent: readonly Secret[] = []): string =>
  quoteOf(messageOf(error), sent).replace(/^(:\d+)*: |\.( .*)?$/g, '');

/** Saves one airport's response, and fails unless it is a whole answer from the right feed. `sent` has the address's secrets. */
export async function fetchResponse(
  client: PoliteClient,
  url: URL,
  feed: FetchWindow['feed'],
  path: string,
  sent: readonly Secret[],
): Promise<ResponseHead> {
  await client.download(url, path);
  const head = await readResponse('', createReadStream(path), { row(): void {} }).catch((error: unknown) => {
    throw new Error(causeOf(error, sent));
  });
  if (head.feed !== feed) throw new Error(`this is the ${head.feed} feed, and fetch.feed is ${feed}`);
  // The status feed's rows take their airport from the root element, so an answer about another would misplace them
  // all.
  if (feed === 'status' && head.airport?.toUpperCase() !== url.searchParams.get('airport'))
    throw new Error(`the answer is about ${quoteOf(String(head.airport), sent)}`);
  return head;
}
