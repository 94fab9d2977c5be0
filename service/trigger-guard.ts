// Decides who may start a job over HTTP: those with the token or, if none is set, anyone on this machine.
import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import type { Settings } from '../settings/definitions.js';

export const isLoopback = (host: string): boolean => /^(127(\.\d+){3}|::1|localhost)$/i.test(host);

/** Tokens are compared by their digests, since `timingSafeEqual` needs equal lengths. */
const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

/** The status and reason with which to refuse a request for a job; nothing if it is allowed. */
export function reasonToRefuse(
  headers: IncomingHttpHeaders,
  settings: Settings,
): [status: number, reason: string] | undefined {
  // Browsers put an Origin on every POST, and no page of ours makes one.
  if (headers.origin !== undefined || /site/.test(String(headers['sec-fetch-site'])))
    return [403, 'A web page cannot start an export.'];
  const token = settings['serve.token'];
  if (!token && isLoopback(settings['serve.host'])) return undefined;
  if (!token) return [403, 'Set serve.token to start exports on an address other than loopback.'];
  const [, given = ''] = /^Bearer +(\S+)$/i.exec(headers.authorization ?? '') ?? [];
  return timingSafeEqual(digest(given), digest(token))
    ? undefined
    : [401, 'Send the token as "Authorization: Bearer TOKEN".'];
}
