// Small elements that several kinds of object have, in the Nordic profile and in EPIP.
import { type Child, element, field, group, template, type XmlElement } from '../../../base/xml/builder.js';
import type { Journey, Keyed, Notice, Zone } from '../../../timetable/model.js';
import { GTFS_KEY, PARENT_KEY, REPEATED_KEY_TYPE } from '../keys.js';
import { profileMode, writtenSubmodeElement } from '../nordic-modes.js';
import { object, ownedId, type Refer, VERSION } from './objects.js';

/** Unlike a `field`, this is written even if it is empty, since the schema requires both a Key and a Value. */
const required = (name: string, content: string): XmlElement => ({ name, attributes: {}, content });

const typedKeyValue = template((key: string, value: string, typeOfKey: string) =>
  element('KeyValue', { typeOfKey: typeOfKey || undefined }, required('Key', key), required('Value', value)),
);

const keyValue = (key: string | null, value: string | null, typeOfKey = ''): Child =>
  typedKeyValue(key ?? '', String(value ?? ''), typeOfKey);

/** A key that says again, in the form that some planner reads, what the object's elements say. */
export const repeatedKey = (key: string, value: string): Child => keyValue(key, value, REPEATED_KEY_TYPE);

/**
 * An object's keyList: the keys from NeTEx input, those for what GTFS input said, and those of `ours` that have a
 * value. `ours` has the writer's own keys, for what NeTEx has no element for.
 * The input's PARENT_KEY is never passed on, since only the writer knows which stop places it writes as parents.
 */
export const keyList = (
  { key_values, gtfs }: Keyed,
  ours: Record<string, string | false | null> = {},
  more?: Child,
): Child =>
  group(
    'keyList',
    key_values?.map(({ key, value }) => key !== PARENT_KEY && keyValue(key, value)),
    Object.entries(gtfs ?? {}).map(([name, value]) => keyValue(GTFS_KEY + name, value)),
    Object.entries(ours).map(([key, value]) => (value ? keyValue(key, value) : undefined)),
    more,
  );

/** The mode and submode of a line, or of a journey that has others than its line. */
export function modeFields({ mode, submode }: Pick<Journey, 'mode' | 'submode'>): Child {
  if (mode === null) return undefined;
  const submodeElement = writtenSubmodeElement(submode);
  return [
    field('TransportMode', profileMode(mode)),
    group('TransportSubmode', submodeElement !== undefined && field(submodeElement, submode)),
  ];
}

const assessment = template((id: string, access: string) =>
  element(
    'AccessibilityAssessment',
    { id, version: VERSION },
    field('MobilityImpairedAccess', access),
    group('limitations', group('AccessibilityLimitation', field('WheelchairAccess', access))),
  ),
);

export const accessibility = (ownerId: string, access?: string | null): Child =>
  access ? assessment(ownedId('AccessibilityAssessment', ownerId), access) : undefined;

export const zoneRefs = (ids: string[] | null | undefined, refer: Refer): Child =>
  group(
    'tariffZones',
    ids?.map((id) => refer('TariffZoneRef', id)),
  );

export const tariffZone = (zone: Zone): XmlElement => object(zone.id, keyList(zone), field('Name', zone.name));

export const notice = ({ id, text, public_code }: Notice): XmlElement =>
  object(id, field('Text', text), field('PublicCode', public_code));
