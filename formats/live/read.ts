import { inChunks } from '../../base/files/bundle.js';
import { readAvinorStatus } from '../avinor/observations.js';
import { readGtfsRealtime } from '../gtfs/realtime-read.js';
import { readSiriJson, readSiriXml } from '../siri/read.js';
import { readVatsim } from '../vatsim/read.js';
import type { RealTimeResponse } from './observation.js';

function readJson(bytes: Buffer, timeZone: string): RealTimeResponse {
  let document: Record<string, unknown>;
  try {
    document = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    // The parser's own message quotes the text, which may be a member's name.
    throw new Error('this is not whole JSON');
  }
  return 'pilots' in document ? readVatsim(document) : readSiriJson(document, timeZone);
}

/**
 * Reads a response of any source, told apart by content. It throws on one that is of none, or is cut short.
 * No time after `receivedAt` is taken to have passed, and one in SIRI that names no zone is in `timeZone`.
 */
export async function readRealTime(
  bytes: Buffer,
  { receivedAt = Infinity, timeZone = 'UTC' } = {},
): Promise<RealTimeResponse> {
  if (bytes.length === 0) throw new Error('it is empty');
  const start = bytes.toString('latin1', 0, 4096).replaceAll('\0', '');
  // Protocol buffers start with a line feed too, so a tag or a key must follow.
  if (/^[\xef\xbb\xbf\s]*\{\s*["}]/.test(start)) return readJson(bytes, timeZone);
  if (!/^[\xef\xbb\xbf\xff\xfe\s]*<[?!\w]/.test(start)) return readGtfsRealtime(bytes, receivedAt);
  return /<(airport|flights)\b/i.test(start)
    ? readAvinorStatus(inChunks(bytes))
    : readSiriXml(inChunks(bytes), timeZone);
}
