import { groupBy } from '../../../base/grouping.js';
import { type Child, field, group, streamed, type XmlElement } from '../../../base/xml/builder.js';
import type { Station, Zone } from '../../../timetable/model.js';
import { profileMode } from '../nordic-modes.js';
import { partId } from '../values.js';
import { accessibility, keyList, tariffZone, zoneRefs } from './details.js';
import { location } from './location.js';
import { localRef, object } from './objects.js';

const PLACE_TYPES: Record<string, string> = {
  air: 'airport',
  bus: 'onstreetBus',
  cableway: 'liftStation',
  coach: 'coachStation',
  metro: 'metroStation',
  rail: 'railStation',
  tram: 'onstreetTram',
  water: 'ferryStop',
};

const quayElement = (quay: Station['quays'][number], zones: Child): XmlElement =>
  object(
    quay.id,
    keyList(quay),
    field('Name', quay.name),
    field('Description', quay.description),
    field('PrivateCode', quay.private_code),
    group('Centroid', location(quay)),
    field('Url', quay.url),
    accessibility(quay.id, quay.wheelchair_access),
    zones,
    field('PublicCode', quay.platform_code),
  );

const modesOf = ({ modes }: { modes: string[] }): string[] => [...new Set(modes.map(profileMode))].sort();

/** Planners look for zones on the stop place, so it has them where its quays agree. */
function stopPlace(station: Station, quaysHaveZones: boolean, parentId?: string): XmlElement {
  const modes = modesOf(station);
  const [mode = '', ...others] = modes.every((name) => name in PLACE_TYPES) ? modes : [];
  const hasOneZoning = new Set(station.quays.map(({ zone_ids }) => String(zone_ids))).size === 1;
  return object(
    station.id,
    keyList(station),
    field('Name', station.name),
    field('Description', station.description),
    field('PrivateCode', station.private_code),
    group('Centroid', location(station)),
    field('Url', station.url),
    accessibility(station.id, station.wheelchair_access),
    parentId !== undefined && localRef('ParentSiteRef', parentId),
    field('PublicCode', station.code),
    field('TransportMode', mode || undefined),
    field('OtherTransportModes', others.join(' ') || undefined),
    hasOneZoning && zoneRefs(station.quays[0]?.zone_ids, localRef),
    field('StopPlaceType', PLACE_TYPES[mode] ?? 'other'),
    group(
      'quays',
      station.quays.map((quay) => quayElement(quay, quaysHaveZones && zoneRefs(quay.zone_ids, localRef))),
    ),
  );
}

/** A stop place has one mode, so a station with quays of several becomes a parent with a part for each. */
function stopPlaces(station: Station, quaysHaveZones: boolean): Child {
  const parts = [...groupBy(station.quays, (quay) => modesOf(quay).join('-'))];
  if (parts.length < 2) return stopPlace(station, quaysHaveZones);
  const { id, name, latitude, longitude } = station;
  return [
    stopPlace({ ...station, modes: [], quays: [] }, quaysHaveZones),
    parts.map(([modes, quays]) =>
      stopPlace(
        { id: partId(id, modes), name, latitude, longitude, modes: modes.split('-'), quays },
        quaysHaveZones,
        id,
      ),
    ),
  ];
}

/** What a SiteFrame holds: the stop places and quays that the stops are assigned to, and their zones. EPIP has none on a quay. */
export const sites = (
  stations: AsyncIterable<Station>,
  zones: AsyncIterable<Zone> | false,
  quaysHaveZones: boolean,
): Child => [
  group(
    'stopPlaces',
    streamed(stations, (station) => stopPlaces(station, quaysHaveZones)),
  ),
  zones && group('tariffZones', streamed(zones, tariffZone)),
];
