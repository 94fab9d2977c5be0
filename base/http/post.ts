import { fetch } from 'undici';
import { VERSION } from '../package.js';
import { elapsed } from '../wording.js';
import { loginIn, proxyAgent, withoutLogin } from './client.js';

/**
 * Posts JSON to an address that is a secret. So an error has only a status or a code, and never the words of the server
 * or the system, which may quote the address. For the same reason no redirect is followed.
 */
export async function postJson(url: URL, body: object, timeout: number): Promise<void> {
  const dispatcher = proxyAgent(timeout);
  const signal = AbortSignal.timeout(timeout);
  let status: number;
  try {
    ({ status } = await fetch(withoutLogin(url), {
      method: 'POST',
      headers: { 'user-agent': `rutefly/${VERSION}`, 'content-type': 'application/json', ...loginIn(url) },
      body: JSON.stringify(body),
      redirect: 'manual',
      dispatcher,
      signal,
    }));
  } catch (error) {
    if (signal.aborted) throw new Error(`no answer within ${elapsed(timeout)}`);
    const code = (error as { cause?: NodeJS.ErrnoException }).cause?.code;
    throw new Error(`the connection failed${code ? ` (${code})` : ''}`);
  } finally {
    await dispatcher.destroy();
  }
  if (status >= 300) throw new Error(`the server answered HTTP ${status}`);
}
