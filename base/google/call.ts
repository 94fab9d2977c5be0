import type { Settings } from '../../settings/definitions.js';
import { broken, messageOf } from '../failure.js';
import { Hopeless, withRetries } from '../retry.js';
import { elapsed } from '../wording.js';

export type Warn = ((text: string) => void) | undefined;

// Unauthorised, forbidden and not found, in HTTP and in gRPC.
const FINAL_CODES: unknown[] = [401, 403, 404, 16, 7, 5];

/** Calls one of Google's services with our own time limit and retries, in place of its client's ten minutes. */
export async function callGoogle<Result>(
  settings: Settings,
  what: string,
  call: () => Promise<Result>,
  warn: Warn,
): Promise<Result> {
  const limit = settings['publish.timeout'];
  async function attempt(): Promise<Result> {
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<never>((_, reject) => {
      timer = setTimeout(reject, limit, new Error(`no answer within ${elapsed(limit)}`));
    });
    try {
      return await Promise.race([call(), late]);
    } catch (error) {
      const { code } = error as { code?: unknown };
      const [message] = messageOf(error).split('\n');
      throw new (FINAL_CODES.includes(code) ? Hopeless : Error)(message?.slice(0, 300) || `error ${code}`);
    } finally {
      clearTimeout(timer);
    }
  }
  return withRetries(settings, what, attempt, warn).catch((error: unknown) => {
    throw broken(`${what} failed: ${messageOf(error)}`);
  });
}
