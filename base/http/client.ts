import { setMaxListeners } from 'node:events';
import { createWriteStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import PQueue from 'p-queue';
import pTimeout from 'p-timeout';
import { EnvHttpProxyAgent, fetch, type Response } from 'undici';
import { MINUTE } from '../dates.js';
import { badInput, messageOf } from '../failure.js';
import { LIMITS, megabytes } from '../files/limits.js';
import { VERSION } from '../package.js';
import { Hopeless } from '../retry.js';
import { basicToken, secretsOfProxies } from '../secrets/parts.js';
import { registerSecrets } from '../secrets/registry.js';
import { elapsed } from '../wording.js';

const LONGEST_PAUSE = 15 * MINUTE;
const MOST_REDIRECTS = 10;

/** A request's headers, by their names in lower case. */
export type Headers = Record<string, string>;

export const withoutLogin = (url: URL): URL => Object.assign(new URL(url), { username: '', password: '' });

export const loginIn = ({ username, password }: URL): Headers =>
  username || password ? { authorization: `Basic ${basicToken(`${username}:${password}`)}` } : {};

/** Times are in milliseconds. */
export interface ClientOptions {
  concurrency: number;
  /** The least time between the starts of two requests. */
  interval: number;
  connectTimeout: number;
  /** The longest wait for a whole answer. */
  timeout: number;
  /** How long to pause after an HTTP 429 without a Retry-After header. */
  defaultPause: number;
  /** A request that takes longer than this stops counting towards `concurrency`, so that it holds up no others. */
  patience?: number;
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

/**
 * The proxy that an environment variable names. As in curl, a bare HOST:PORT is an HTTP proxy. The error message leaves
 * the value out, since it may hold a password.
 */
function proxyIn(variable: string): string | undefined {
  const address = (process.env[variable.toLowerCase()] || process.env[variable])?.replace(
    /^(?!\w+:\/\/)(?=.)/,
    'http://',
  );
  if (address && !URL.canParse(address)) throw badInput(`${variable} must be an address such as http://HOST:PORT.`);
  return address;
}

/** Connects by the proxies that the environment names. Many allow a tunnel only for HTTPS, so HTTP gets none. */
export function proxyAgent(connectTimeout: number): EnvHttpProxyAgent {
  registerSecrets(secretsOfProxies());
  return new EnvHttpProxyAgent({
    httpProxy: proxyIn('HTTP_PROXY'),
    httpsProxy: proxyIn('HTTPS_PROXY'),
    connectTimeout,
    headersTimeout: 0,
    bodyTimeout: 0,
    proxyTunnel: false,
  });
}

/** Downloads politely: a few at a time, spaced out, and none while the server has asked for a pause. */
export class PoliteClient {
  private readonly queue: PQueue;
  private readonly agent: EnvHttpProxyAgent;
  private readonly closing = new AbortController();
  private pausedUntil = 0;
  /** If the server asks for a pause that is too long to wait out, requests fail at once until this instant. */
  private turnedAwayUntil = 0;

  constructor(private readonly options: ClientOptions) {
    const { concurrency, interval, connectTimeout } = options;
    // Each waiting request listens to it.
    setMaxListeners(0, this.closing.signal);
    this.queue = new PQueue({
      concurrency,
      ...(interval > 0 && { interval, intervalCap: 1, strict: true }),
    });
    this.agent = proxyAgent(connectTimeout);
  }

  /** Saves a response's body as it came. An error says what went wrong, in words that follow a colon. */
  download(url: URL, path: string): Promise<void> {
    return this.request(url, (body) => pipeline(body, createWriteStream(path)));
  }

  get(url: URL, headers?: Headers): Promise<Buffer> {
    return this.request(url, buffer, headers);
  }

  private request<Result>(
    url: URL,
    take: (body: AsyncIterable<Uint8Array>) => Promise<Result>,
    headers: Headers = {},
  ): Promise<Result> {
    const { patience } = this.options;
    return new Promise((resolve, reject) => {
      const inTurn = (): Promise<unknown> => {
        const done = this.answer(url, take, headers).then(resolve, reject);
        return patience ? pTimeout(done, { milliseconds: patience, message: false }) : done;
      };
      this.queue.add(inTurn, { signal: this.closing.signal }).catch(reject);
    });
  }

  private async answer<Result>(
    url: URL,
    take: (body: AsyncIterable<Uint8Array>) => Promise<Result>,
    headers: Headers,
  ): Promise<Result> {
    if (this.isTurnedAway) throw new Hopeless(`the server asks for a pause of more than ${elapsed(LONGEST_PAUSE)}`);
    const timeout = AbortSignal.timeout(this.options.timeout);
    try {
      const response = await this.follow(withoutLogin(url), { ...loginIn(url), ...headers }, timeout);
      if (response.status !== 200) await this.refuse(response);
      return await take(limited(response.body));
    } catch (error) {
      if (timeout.aborted) throw new Error(`no complete answer within ${elapsed(this.options.timeout)}`);
      const { cause } = error as { cause?: NodeJS.ErrnoException };
      throw cause ? new Error(`the connection failed (${messageOf(cause) || cause.code})`) : error;
    }
  }

  /** Follows redirects, but takes the headers to no other server: they may hold a key. */
  private async follow(url: URL, headers: Headers, signal: AbortSignal, redirects = 0): Promise<Response> {
    const response = await fetch(url, {
      signal,
      dispatcher: this.agent,
      redirect: 'manual',
      headers: { 'user-agent': `rutefly/${VERSION}`, ...headers },
    });
    const location = response.headers.get('location') ?? '';
    const isRedirect =
      [301, 302, 303, 307, 308].includes(response.status) && location && URL.canParse(location, url.href);
    if (!isRedirect || redirects >= MOST_REDIRECTS) return response;
    await response.body?.cancel();
    const next = new URL(location, url);
    return this.follow(withoutLogin(next), next.origin === url.origin ? headers : {}, signal, redirects + 1);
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
