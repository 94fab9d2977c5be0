import { inChunks } from '../../base/files/bundle.js';
import { readAvinorStatus } from '../avinor/observations.js';
import { isGtfsRealtimeJson, readGtfsRealtimeJson } from '../gtfs/realtime-json.js';
import { readGtfsRealtime } from '../gtfs/realtime-read.js';
import { readSiriJson, readSiriXml } from '../siri/read.js';
import { isVatsimText, readVatsimClients, readVatsimText } from '../vatsim/older.js';
import { readVatsim } from '../vatsim/read.js';
import type { RealTimeResponse } from './observation.js';

function readJson(bytes: Buffer, timeZone: string, receivedAt: number): RealTimeResponse {
  let document: Record<string, unknown>;
  try {
    document = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    // The parser's own message quotes the text, which may be a member's name.
    throw new Error('this is not complete JSON');
  }
  if ('pilots' in document) return readVatsim(document);
  if ('clients' in document) return readVatsimClients(document);
  return isGtfsRealtimeJson(document) ? readGtfsRealtimeJson(document, receivedAt) : readSiriJson(document, timeZone);
}

/**
 * Reads a response of any source, which is told by its content. It throws on one that is of no known source, or is cut
 * short. No time after `receivedAt` is taken to have passed. A time in SIRI that has no offset is in `timeZone`.
 */
export async function readRealTime(
  bytes: Buffer,
  { receivedAt = Infinity, timeZone = 'UTC' } = {},
): Promise<RealTimeResponse> {
  if (bytes.length === 0) throw new Error('it is empty');
  const start = bytes.toString('latin1', 0, 4096).replaceAll('\0', '');
  // Protocol buffers start with what looks like white space too, so a key or a tag must follow the bracket.
  const isJson = /^[\xef\xbb\xbf\s]*\{\s*["}]/.test(start);
  const isXml = /^[\xef\xbb\xbf\xff\xfe\s]*<[?!\w]/.test(start);
  if (isJson) return readJson(bytes, timeZone, receivedAt);
  if (isVatsimText(bytes)) return readVatsimText(bytes);
  if (!isXml) return readGtfsRealtime(bytes, receivedAt);
  return /<(airport|flights)\b/i.test(start)
    ? readAvinorStatus(inChunks(bytes))
    : readSiriXml(inChunks(bytes), timeZone);
}
