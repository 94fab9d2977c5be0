import { type Child, field, group, type XmlElement } from '../../../base/xml/builder.js';
import type { Keyed, Notice, Zone } from '../../../timetable/model.js';
import { GTFS_KEY } from '../keys.js';
import { object, ownedId } from './objects.js';

// What several kinds of object have alike, in the Nordic profile and in EPIP.

export type Refer = (name: string, id: string) => XmlElement;

/** `own` are our own keys, of which those without a value are left out. */
export function keyList({ key_values, gtfs }: Keyed, own: Record<string, string | false> = {}): Child {
  const pairs = [
    ...(key_values ?? []).map(({ key, value }) => [key, value]),
    ...Object.entries(gtfs ?? {}).map(([name, value]) => [GTFS_KEY + name, value]),
    ...Object.entries(own).filter(([, value]) => value),
  ];
  const text = (name: string, content: unknown): XmlElement => ({
    name,
    attributes: {},
    content: String(content ?? ''),
  });
  return group(
    'keyList',
    pairs.map(([key, value]) => group('KeyValue', text('Key', key), text('Value', value))),
  );
}

export const accessibility = (ownerId: string, access?: string | null): Child =>
  access
    ? object(
        ownedId('AccessibilityAssessment', ownerId),
        field('MobilityImpairedAccess', access),
        group('limitations', group('AccessibilityLimitation', field('WheelchairAccess', access))),
      )
    : undefined;

export const zoneRefs = (ids: string[] | null | undefined, refer: Refer): Child =>
  group(
    'tariffZones',
    ids?.map((id) => refer('TariffZoneRef', id)),
  );

export const tariffZone = (zone: Zone): XmlElement => object(zone.id, keyList(zone), field('Name', zone.name));

export const notice = ({ id, text, public_code }: Notice): XmlElement =>
  object(id, field('Text', text), field('PublicCode', public_code));
