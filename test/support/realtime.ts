import bindings from 'gtfs-realtime-bindings';
import { query } from '../../index.js';
import { Workspace } from '../../pipeline/workspace.js';
import { replayPath } from '../../realtime/replay.js';
import { openWatch } from '../../realtime/watch.js';
import { compileFromDisk, schemaErrors } from '../../validation/xsd/libxml.js';
import { status } from './feeds.js';
import { folderOf } from './files.js';
import { material } from './needs.js';
import { givenSettings } from './pipeline.js';

const { FeedMessage } = bindings.transit_realtime;

/** Replays a path, or files by name, in this process. */
export async function replayInto(work, saved, options) {
  const path = typeof saved === 'string' ? saved : folderOf(saved);
  const { recorder, live } = await openWatch(new Workspace(work), await givenSettings(), { replay: path });
  return replayPath(path, recorder, live, options).finally(() => recorder.close());
}

/** The rows of a query as `rutefly sql` would answer it, each as its values with spaces between. */
export async function observed(work, sql) {
  return (await query({ work, sql })).map((row) =>
    Object.values(row)
      .filter((value) => value !== null)
      .join(' '),
  );
}

/** As `status`, but given at a time, and with statuses such as "!E@2026-01-12T07:10". */
export const statusAt = (time, airport, ...rows) =>
  status(airport, ...rows)
    .replace(/lastUpdate="[^"]*"/, `lastUpdate="${time}:00Z"`)
    .replace(/code="(\w)@([^"]*)"/g, 'code="$1" time="$2:00Z"');

export const seconds = (time) => Date.parse(`${time}Z`) / 1000;

export const gtfsRealtime = (time, entities) =>
  FeedMessage.encode({
    header: { gtfsRealtimeVersion: '2.0', timestamp: seconds(time) },
    entity: entities.map((entity, id) => ({ id: `${id}`, ...entity })),
  }).finish();

export const decodeFeed = (bytes) =>
  FeedMessage.toObject(FeedMessage.decode(new Uint8Array(bytes)), { longs: Number, enums: String, arrays: true });

let siri = null;
export function siriErrors(xml) {
  siri ??= compileFromDisk(material('xsd/siri/siri.xsd'));
  return schemaErrors(siri, Buffer.from(xml)).map(({ message }) => message);
}
