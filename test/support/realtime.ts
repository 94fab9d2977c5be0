import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import bindings from 'gtfs-realtime-bindings';
import { expect } from 'vitest';
import { NEWER_RELATIONSHIPS } from '../../formats/gtfs/realtime-bindings.js';
import { query } from '../../index.js';
import { replayPath } from '../../realtime/replay.js';
import { openWatch } from '../../realtime/watch.js';
import { compileFromDisk, schemaErrors } from '../../validation/xsd/libxml.js';
import { command } from './cli.js';
import { status } from './feeds.js';
import { copyOf, folderOf } from './files.js';
import { material } from './needs.js';
import { callOn } from './pipeline.js';

const { FeedMessage } = bindings.transit_realtime;

/** Replays a path, or files by name, in this process. */
export async function replayInto(work, saved, options) {
  const path = typeof saved === 'string' ? saved : folderOf(saved);
  const recorder = await openWatch(await callOn(work), { replay: path });
  return replayPath(path, recorder, options).finally(() => recorder.close());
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

/** A feed as plain objects. The bindings' own conversion lacks what is newer than they are, so that is put in here. */
export function decodeFeed(bytes) {
  const message = FeedMessage.decode(new Uint8Array(bytes));
  const feed = FeedMessage.toObject(message, { longs: Number, enums: String, arrays: true });
  for (const [index, { tripUpdate, vehicle }] of feed.entity.entries()) {
    const { trip } = tripUpdate ?? vehicle ?? {};
    if (trip?.scheduleRelationship === NEWER_RELATIONSHIPS.NEW) trip.scheduleRelationship = 'NEW';
    const decoded = message.entity[index].tripUpdate;
    if (tripUpdate?.tripProperties) Object.assign(tripUpdate.tripProperties, decoded.tripProperties);
    for (const [place, stop] of decoded?.stopTimeUpdate.entries() ?? [])
      for (const kind of ['arrival', 'departure'].filter((each) => stop[each]?.scheduledTime))
        tripUpdate.stopTimeUpdate[place][kind].scheduledTime = Number(stop[kind].scheduledTime);
  }
  return feed;
}

let siri = null;
export function siriErrors(xml) {
  siri ??= compileFromDisk(material('xsd/siri/siri.xsd'));
  return schemaErrors(siri, Buffer.from(xml)).map(({ message }) => message);
}

/** Each arrival and departure of which something is known, as "WF1 BOO departure 14:00 expected 14:20". Times are in UTC. */
export const statesIn = (work, where = 'source is not null or is_cancelled') =>
  observed(
    work,
    `select coalesce(public_code, split_part(journey_id, ':', -1)), coalesce(stop_code, split_part(stop_id, ':', -1)), kind, strftime(planned_at, '%H:%M'),
      'expected ' || strftime(expected_at, '%H:%M'), 'actual ' || strftime(actual_at, '%H:%M'), if(is_cancelled, 'cancelled', null)
    from observations.events where ${where} order by date, 1, journey_id, position, kind`,
  );

/** Replays some responses, and gives the streams as they then stand. */
export async function streamsAfter(work, saved) {
  const out = folderOf();
  const replay = typeof saved === 'string' ? saved : folderOf(saved);
  const result = (await command(['watch', '--work', work, '--replay', replay, '--out', out, '--json'])).json();
  const [siri, trips] = ['siri-et.xml', 'trip-updates.pb'].map((name) => join(out, name));
  const updates = decodeFeed(readFileSync(trips)).entity.map(({ tripUpdate }) => tripUpdate);
  return { result, files: [siri, trips], updates, xml: existsSync(siri) ? readFileSync(siri, 'utf8') : '' };
}

/** A journey of one call cannot be travelled, and is in no stream. */
const EVERY_CALL = `
  select journey_id, date, position, kind, epoch(expected_at), epoch(actual_at), is_cancelled,
    coalesce(assigned_stop_id, stop_id), if(is_cancelled, null, access)
  from observations.events
  where source is not null or is_cancelled qualify count(*) over (partition by journey_id, date) > 1 order by all`;

/** Each of our streams, replayed into a workspace that has only the timetable, must give the state that it was made from. */
export async function expectSameAfterReplay(work, timetable, { files }) {
  for (const file of files) {
    const other = copyOf(timetable);
    expect(await replayInto(other, file)).toMatchObject({ bad: 0, errors: [] });
    expect(await observed(other, EVERY_CALL), file).toEqual(await observed(work, EVERY_CALL));
  }
}
