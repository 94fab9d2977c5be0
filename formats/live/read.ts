import { inChunks } from '../../base/files/bundle.js';
import { readAvinorStatus } from '../avinor/observations.js';
import { readGtfsRealtime } from '../gtfs/realtime-read.js';
import { readStopMonitoring } from '../siri/read.js';
import type { RealTimeResponse } from './observation.js';

/** Reads a response of any of the three sources, told apart by content. It throws on one that is none of them, or is cut short. */
export async function readRealTime(bytes: Buffer): Promise<RealTimeResponse> {
  if (bytes.length === 0) throw new Error('it is empty');
  const start = bytes.toString('latin1', 0, 4096).replaceAll('\0', '');
  // Protocol buffers start with a line feed too, so a tag must follow.
  if (!/^[\xef\xbb\xbf\xff\xfe\s]*<[?!\w]/.test(start)) return readGtfsRealtime(bytes);
  return /<(airport|flights)\b/i.test(start) ? readAvinorStatus(inChunks(bytes)) : readStopMonitoring(inChunks(bytes));
}
