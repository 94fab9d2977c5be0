// The elements that hold the columns of organisations, stops, stop places, lines and journeys, in both profiles:
// the Nordic one, and the European one (EPIP). A `localRef` is to the same file, and a `sharedRef` to another.
// A new column of those tables is written here and nowhere else. Its place must suit the schema's order of elements.
import { type Child, element, field, group, type XmlElement } from '../../../base/xml/builder.js';
import type { Dataset, Journey, Line, Organisation, Quay, Station, Stop } from '../../../timetable/model.js';
import { PARENT_KEY } from '../keys.js';
import { accessibility, keyList, modeFields, zoneRefs } from './details.js';
import { location } from './location.js';
import { derivedId, localRef, object, type Profile, sharedRef } from './objects.js';
import { journeyKeys, passingTimes } from './passing-times.js';

export function organisation(profile: Profile, type: 'authority' | 'operator', row: Organisation): XmlElement {
  const isNordicOperator = profile === 'nordic' && type === 'operator';
  const contact = [field('Phone', row.phone), field('Url', row.url)];
  return object(
    row.id,
    keyList(row),
    isNordicOperator && localRef('BrandingRef', derivedId('Branding', row.id)),
    field('CompanyNumber', row.company_number),
    field('Name', row.name),
    field('LegalName', row.legal_name),
    // EPIP requires this element, even if it is empty.
    profile === 'epip' ? element('ContactDetails', {}, contact) : group('ContactDetails', contact),
    field('OrganisationType', type),
    isNordicOperator && group('CustomerServiceContactDetails', contact),
  );
}

/** A stop's details are on its quay. The stop point has them only if the delivery leaves that quay to a register. */
export function nordicStopPoint(stop: Stop, { has_own_stops }: Dataset): XmlElement {
  // A stop is describable unless it is at a national quay and has no position.
  const isQuayWritten = has_own_stops && stop.is_describable;
  const details = isQuayWritten ? undefined : stop;
  return object(
    stop.id,
    keyList({ key_values: details?.key_values, gtfs: stop.gtfs }),
    field('Name', stop.name),
    zoneRefs(details?.zone_ids, has_own_stops ? sharedRef : localRef),
    field('ShortName', stop.code),
    field('Description', details?.description),
    field('PrivateCode', details?.private_code),
    field('Url', details?.url),
  );
}

/** EPIP always has the quay, and so the stop's details are there. */
export const epipStopPoint = (stop: Stop): XmlElement =>
  object(
    stop.id,
    keyList({ gtfs: stop.gtfs }),
    field('Name', stop.name),
    location(stop),
    zoneRefs(stop.zone_ids, localRef),
    field('PublicCode', stop.code),
  );

/** A station, or the part of one that has the quays of one mode. Such a part has none of the station's details. */
export type StopPlace = Pick<Station, 'id' | 'name' | 'latitude' | 'longitude' | 'modes' | 'quays'> & Partial<Station>;

/** What a quay and a stop place both start with. */
const placeFields = (profile: Profile, place: Quay | StopPlace, isParent = false): Child => [
  keyList(place, { [PARENT_KEY]: isParent && 'true' }),
  field('Name', place.name),
  field('Description', place.description),
  field('PrivateCode', place.private_code),
  group('Centroid', location(place)),
  field('Url', place.url),
  // EPIP allows `partial` only with an explanation, which the timetable lacks and EPIP's schema has no element for.
  accessibility(
    place.id,
    profile === 'epip' && place.wheelchair_access === 'partial' ? 'unknown' : place.wheelchair_access,
  ),
];

const quayElement = (profile: Profile, quay: Quay): XmlElement =>
  object(
    quay.id,
    placeFields(profile, quay),
    profile === 'nordic' && zoneRefs(quay.zone_ids, localRef),
    field('PublicCode', quay.platform_code),
  );

/** What is worked out for a stop place from its quays. */
export interface StopPlaceKind {
  mode?: string;
  otherModes: string[];
  type: string;
  zoneIds?: string[] | null;
  /** Whether it has other stop places in place of quays. */
  isParent?: boolean;
}

export const stopPlaceElement = (
  profile: Profile,
  place: StopPlace,
  kind: StopPlaceKind,
  parentId?: string,
): XmlElement =>
  object(
    place.id,
    placeFields(profile, place, kind.isParent),
    parentId !== undefined && localRef('ParentSiteRef', parentId),
    field('PublicCode', place.code),
    field('TransportMode', kind.mode),
    field('OtherTransportModes', kind.otherModes.join(' ')),
    zoneRefs(kind.zoneIds, localRef),
    field('StopPlaceType', kind.type),
    group(
      'quays',
      place.quays.map((quay) => quayElement(profile, quay)),
    ),
  );

/** The parts of a Line that each profile writes in its own way. */
interface LineParts {
  shortName?: Child;
  /** The references to its operator, and to its network or authority. */
  owners: Child;
  notices?: Child;
}

export const lineElement = (line: Line, parts: LineParts): XmlElement =>
  object(
    line.id,
    keyList(line),
    field('Name', line.name),
    parts.shortName,
    field('Description', line.description),
    modeFields(line),
    field('Url', line.url),
    field('PublicCode', line.public_code),
    field('PrivateCode', line.private_code),
    parts.owners,
    group('Presentation', field('Colour', line.colour), field('TextColour', line.text_colour)),
    parts.notices,
  );

/** The parts of a ServiceJourney that each profile writes in its own way. */
interface JourneyParts {
  keys?: Child;
  notices?: Child;
  dayTypes: Child;
  pattern: Child;
  /** The references to its operator and its line. */
  owners: Child;
}

export function serviceJourney(profile: Profile, journey: Journey, parts: JourneyParts): XmlElement {
  const isNordic = profile === 'nordic';
  return object(
    journey.id,
    journeyKeys(journey, parts.keys),
    // EPIP has no PublicCode, so its Name carries the journey's number and nothing else.
    field('Name', isNordic ? journey.name : journey.public_code),
    isNordic && field('Description', journey.description),
    isNordic && field('PrivateCode', journey.private_code),
    modeFields(journey),
    isNordic && accessibility(journey.id, journey.wheelchair_access),
    parts.notices,
    group('dayTypes', parts.dayTypes),
    parts.pattern,
    isNordic && field('PublicCode', journey.public_code),
    parts.owners,
    passingTimes(journey),
  );
}
