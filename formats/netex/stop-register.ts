// Reads NeTEx's stop places and quays, such as those of a national stop register, into a map by their ids.

import type { Member } from '../../base/files/member.js';
import { checkedXmlBytes } from '../../base/xml/checked-bytes.js';
import { readTree, type XmlNode } from '../../base/xml/tree.js';
import { positionOf } from './positions.js';
import { partId, wheelchairAccessOf } from './values.js';
import { versionOf } from './version-number.js';

/** A Quay or a StopPlace. */
export interface Place {
  id: string;
  version: number;
  name?: string;
  latitude?: number;
  longitude?: number;
  /** Set for a quay that has no coordinates but its stop place's. */
  isAtStopPlace?: boolean;
  mode?: string;
  otherModes?: string[];
  submode?: string;
  publicCode?: string;
  wheelchairAccess?: string;
  /** Set for a quay. */
  stopPlaceId?: string;
  /** The ids that other systems know it by, such as `AVI:Quay:BOO`. */
  importedIds: string[];
  /** Set if the register is the stops.txt of a GTFS feed. */
  isFromGtfs?: boolean;
}

export type Places = Map<string, Place>;

function coordinates(node: XmlNode): Pick<Place, 'latitude' | 'longitude'> | undefined {
  const position = positionOf(node.all('Centroid', 'Location')[0]);
  const point = position?.points[0];
  if (!point || position.axisOrder === 'unknown') return undefined;
  const [latitude, longitude] = point;
  return { latitude, longitude };
}

/**
 * The id of the station that a StopPlace stands for, which is usually its own. Our writer splits a station with several
 * modes into a StopPlace for each, such as `X:StopPlace:1-for-bus`. For such a part, this gives `X:StopPlace:1`.
 */
export function stationOf(stopPlace: XmlNode): string | undefined {
  const { id } = stopPlace.attributes;
  const parent = stopPlace.ref('ParentSiteRef');
  return parent && id?.startsWith(partId(parent)) ? parent : id;
}

function placeOf(node: XmlNode, stopPlace: XmlNode): Place {
  const importedIds = node
    .all('keyList', 'KeyValue')
    .filter((pair) => pair.value('Key') === 'imported-id')
    .flatMap((pair) => pair.value('Value')?.split(/\s*,\s*/) ?? []);
  // A copy, since a slice of a parsed file keeps the whole of it in memory.
  return structuredClone({
    id: node.attributes.id ?? '',
    version: versionOf(node),
    name: node.value('Name') ?? stopPlace.value('Name'),
    ...(coordinates(node) ?? coordinates(stopPlace)),
    isAtStopPlace: node !== stopPlace && !coordinates(node) ? true : undefined,
    mode: stopPlace.value('TransportMode'),
    otherModes: stopPlace.value('OtherTransportModes')?.split(/\s+/),
    submode: stopPlace.children.find(({ name }) => name.endsWith('Submode'))?.text,
    publicCode: node.value('PublicCode'),
    wheelchairAccess: wheelchairAccessOf(node),
    stopPlaceId: node === stopPlace ? undefined : stationOf(stopPlace),
    importedIds,
  });
}

/** Adds a StopPlace and its quays. Of several versions, the highest counts. */
export function addStopPlace(places: Places, stopPlace: XmlNode): void {
  for (const node of [stopPlace, ...stopPlace.all('quays', 'Quay')]) {
    const place = placeOf(node, stopPlace);
    if (place.version >= (places.get(place.id)?.version ?? 0)) places.set(place.id, place);
  }
}

/** Reads the stop places of some files one at a time, so that a national register fits in memory. */
export async function readStopPlaces(members: Member[]): Promise<Places> {
  const places: Places = new Map();
  for (const member of members) {
    await readTree(member.place, checkedXmlBytes(member), (node) => {
      if (node.name === 'StopPlace') addStopPlace(places, node);
      // Each object in a frame's list is dropped from the tree once it has ended.
      return node.parent?.parent?.name.endsWith('Frame') === true && node.parent.name !== 'FrameDefaults';
    });
  }
  return places;
}
