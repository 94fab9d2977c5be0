// Reads GTFS-realtime that is saved as JSON. Each entity is encoded as protocol buffers and then read as any other, so
// the two forms cannot differ. A field may be spelt trip_update, tripUpdate or TripUpdate, as tools differ in that.
import { LIMITS } from '../../base/files/limits.js';
import type { RealTimeResponse } from '../live/observation.js';
import { messages, NEWER_RELATIONSHIPS, PICKUP } from './realtime-bindings.js';
import { readEntities } from './realtime-read.js';

const { FeedEntity, FeedHeader, TripDescriptor, TripUpdate } = messages;

type Fields = Record<string, unknown>;

/** The names of an enumeration's values, by its field, or by its message and field where two have one name. */
const ENUMERATIONS = new Map<string, object>([
  ['incrementality', FeedHeader.Incrementality],
  ['trip.scheduleRelationship', { ...TripDescriptor.ScheduleRelationship, ...NEWER_RELATIONSHIPS }],
  ['stopTimeUpdate.scheduleRelationship', TripUpdate.StopTimeUpdate.ScheduleRelationship],
  ['pickupType', PICKUP],
  ['dropOffType', PICKUP],
]);

/** The fields that are read as numbers. The bindings would take any other text there for 0, which is "on time". */
const NUMBERS = /^(delay|uncertainty|directionId|latitude|longitude|time|timestamp|scheduledTime)$|[sS]topSequence$/;

const fieldName = (key: string): string =>
  key.replace(/^./, (first) => first.toLowerCase()).replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

/** A text that stands for a number, as that number. Any other value stays. */
function scalarOf(value: unknown, field: string, message: string): unknown {
  const names = ENUMERATIONS.get(field) ?? ENUMERATIONS.get(`${message}.${field}`);
  if (typeof value !== 'string' || !(names || NUMBERS.test(field))) return value;
  const number = Number.parseFloat(value) === Number(value) ? Number(value) : (names as Fields | undefined)?.[value];
  if (typeof number !== 'number') throw new Error(`its ${field} cannot be read`);
  return number;
}

/** The value of a field in a message, with the bindings' names for its own fields. */
function respelt(value: unknown, field = '', message = '', depth = 0): unknown {
  if (depth > LIMITS.nesting) throw new Error(`it is nested deeper than the limit of ${LIMITS.nesting} levels`);
  if (Array.isArray(value)) return value.map((item) => respelt(item, field, message, depth + 1));
  if (value === null || typeof value !== 'object') return scalarOf(value, field, message);
  return Object.fromEntries(
    Object.entries(value).map(([key, own]) => [fieldName(key), respelt(own, fieldName(key), field, depth + 1)]),
  );
}

const fieldIn = (document: object, name: string): unknown =>
  Object.entries(document).find(([key]) => fieldName(key) === name)?.[1];

export function isGtfsRealtimeJson(document: object): boolean {
  return fieldIn(fieldIn(document, 'header') ?? {}, 'gtfsRealtimeVersion') !== undefined;
}

export function readGtfsRealtimeJson(document: object, receivedAt: number): RealTimeResponse {
  const header = FeedHeader.fromObject(respelt(fieldIn(document, 'header')) as Fields);
  const entities = fieldIn(document, 'entity') ?? fieldIn(document, 'entities') ?? [];
  if (!Array.isArray(entities)) throw new Error('its entities are not a list');
  const encoded = (entity: unknown): Uint8Array =>
    FeedEntity.encode(FeedEntity.fromObject({ id: '', ...(respelt(entity) as Fields) })).finish();
  return readEntities(header, entities, encoded, receivedAt);
}
