import { setMaxListeners } from 'node:events';
import { createWriteStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import PQueue from 'p-queue';
import { EnvHttpProxyAgent, fetch, type Response } from 'undici';
import { MINUTE } from '../dates.js';
import { badInput, messageOf } from '../failure.js';
import { LIMITS, megabytes } from '../files/limits.js';
import { VERSION } from '../package.js';
import { Hopeless } from '../retry.js';
import { elapsed } from '../wording.js';

const LONGEST_PAUSE = 15 * MINUTE;

/** Times are in milliseconds. */
export interface ClientOptions {
  concurrency: number;
  /** The least time between the starts of two requests. */
  interval: number;
  connectTimeout: number;
  /** For a whole answer. */
  timeout: number;
  /** The pause after an HTTP 429 that names none. */
  defaultPause: number;
}

/** Retry-After is seconds or a date. */
function pauseAskedFor(response: Response): number {
  const header = response.headers.get('retry-after') ?? '';
  return (/^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now()) || 0;
}

async function* limited(body: AsyncIterable<Uint8Array> | null): AsyncGenerator<Uint8Array> {
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > LIMITS.wholeFileBytes)
      throw new Hopeless(`the response is larger than the limit of ${megabytes(LIMITS.wholeFileBytes)}`);
    yield chunk;
  }
}

/** As curl reads it: a bare HOST:PORT is an HTTP proxy. The message leaves the value out, since it may hold a password. */
function proxyIn(variable: string): string | undefined {
  const address = (process.env[variable.toLowerCase()] || process.env[variable])?.replace(
    /^(?!\w+:\/\/)(?=.)/,
    'http://',
  );
  if (address && !URL.canParse(address)) throw badInput(`${variable} must be an address such as http://HOST:PORT.`);
  return address;
}

/** Downloads politely: a few at a time, spaced out, and none while the server has asked for a pause. */
export class PoliteClient {
  private readonly queue: PQueue;
  private readonly agent: EnvHttpProxyAgent;
  private readonly closing = new AbortController();
  private pausedUntil = 0;
  /** Set by a pause that is too long to wait out. */
  private turnedAwayUntil = 0;

  constructor(private readonly options: ClientOptions) {
    const { concurrency, interval, connectTimeout } = options;
    // Each waiting request listens to it.
    setMaxListeners(0, this.closing.signal);
    this.queue = new PQueue({
      concurrency,
      ...(interval > 0 && { interval, intervalCap: 1, strict: true }),
    });
    // Many proxies allow a tunnel only for HTTPS, so plain HTTP is handed to them as it is.
    this.agent = new EnvHttpProxyAgent({
      httpProxy: proxyIn('HTTP_PROXY'),
      httpsProxy: proxyIn('HTTPS_PROXY'),
      connectTimeout,
      headersTimeout: 0,
      bodyTimeout: 0,
      proxyTunnel: false,
    });
  }

  /** Saves a response's body as it came. An error says what went wrong, in words that follow a colon. */
  download(url: URL, path: string): Promise<void> {
    return this.request(url, (body) => pipeline(body, createWriteStream(path)));
  }

  get(url: URL): Promise<Buffer> {
    return this.request(url, buffer);
  }

  private request<Result>(url: URL, take: (body: AsyncIterable<Uint8Array>) => Promise<Result>): Promise<Result> {
    return this.queue.add(
      async () => {
        if (this.isTurnedAway) throw new Hopeless(`the server asks for a pause of more than ${elapsed(LONGEST_PAUSE)}`);
        const timeout = AbortSignal.timeout(this.options.timeout);
        try {
          const response = await fetch(url, {
            signal: timeout,
            dispatcher: this.agent,
            headers: { 'user-agent': `rutefly/${VERSION}` },
          });
          if (response.status !== 200) await this.refuse(response);
          return await take(limited(response.body));
        } catch (error) {
          if (timeout.aborted) throw new Error(`no whole answer within ${elapsed(this.options.timeout)}`);
          const { cause } = error as { cause?: NodeJS.ErrnoException };
          throw cause ? new Error(`the connection failed (${messageOf(cause) || cause.code})`) : error;
        }
      },
      { signal: this.closing.signal },
    );
  }

  private get isTurnedAway(): boolean {
    return Date.now() < this.turnedAwayUntil;
  }

  private async refuse(response: Response): Promise<never> {
    await response.body?.cancel();
    const { status } = response;
    this.pause(pauseAskedFor(response) || (status === 429 ? this.options.defaultPause : 0));
    const mayPass = status >= 500 || status === 408 || status === 429;
    throw new (mayPass && !this.isTurnedAway ? Error : Hopeless)(`the server answered HTTP ${status}`);
  }

  private pause(milliseconds: number): void {
    const until = Date.now() + milliseconds;
    if (milliseconds > LONGEST_PAUSE) this.turnedAwayUntil = until;
    if (this.isTurnedAway || milliseconds <= 0 || until <= this.pausedUntil) return;
    this.pausedUntil = until;
    this.queue.pause();
    sleep(milliseconds, undefined, { signal: this.closing.signal }).then(
      () => this.pausedUntil === until && this.queue.start(),
      () => {},
    );
  }

  /** Rejects the requests that are waiting or under way. */
  async close(): Promise<void> {
    this.closing.abort();
    await this.agent.destroy();
  }
}
