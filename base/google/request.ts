import pTimeout from 'p-timeout';
import { broken, messageOf } from '../failure.js';
import { Hopeless, type RetryControls, type RetryOptions, withRetries } from '../retry.js';
import { quoteOf } from '../secrets/registry.js';
import { elapsed } from '../wording.js';
import { secretsSentToGoogle } from './secrets.js';

export interface GoogleOptions {
  /** Google's client finds its own default for any of these that is unset. */
  client: { projectId?: string; keyFilename?: string; apiEndpoint?: string };
  /** The time limit for each attempt, in milliseconds. */
  timeout: number;
  retry: RetryOptions;
}

// The codes after which another attempt is of no use: unauthorised, forbidden and not found, in HTTP and in gRPC.
const FINAL_CODES: unknown[] = [401, 403, 404, 16, 7, 5];

/** Calls one of Google's services with our own time limit and retries, in place of its client's ten minutes. */
export async function requestFromGoogle<Result>(
  what: string,
  send: () => Promise<Result>,
  { client, timeout, retry }: GoogleOptions,
  controls: RetryControls,
): Promise<Result> {
  const { signal } = controls;
  async function attempt(): Promise<Result> {
    try {
      return await pTimeout(send(), { milliseconds: timeout, message: `no answer within ${elapsed(timeout)}`, signal });
    } catch (error) {
      const { code } = error as { code?: unknown };
      const [words = ''] = String((error as Error).message ?? error).split('\n');
      // This is all that the storage client says of an error page that is not Google's own, such as a proxy's.
      const isUnexplained = words.startsWith('Multiple errors occurred');
      const sent = secretsSentToGoogle(client, words);
      const message = (!isUnexplained && quoteOf(words, sent).slice(0, 300)) || `error ${code}`;
      throw FINAL_CODES.includes(code) ? new Hopeless(message) : new Error(message);
    }
  }
  return withRetries(what, attempt, retry, controls).catch((error: unknown) => {
    signal?.throwIfAborted();
    throw broken(`${what} failed: ${messageOf(error)}`);
  });
}
