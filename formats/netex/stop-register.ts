// Reads NeTEx's stop places and quays, such as those of a national stop register, into a map by their ids.

import type { Member } from '../../base/files/member.js';
import { checkedXmlBytes } from '../../base/xml/checked-bytes.js';
import { readTree, type XmlNode } from '../../base/xml/tree.js';
import { FLIGHT_CODESPACE } from '../avinor/flights.js';
import { positionOf } from './positions.js';
import { partId, wheelchairAccessOf } from './values.js';
import { versionOf } from './version-number.js';

/** When a quay can be used, by its own ValidBetween and its stop place's. The times are as the register writes them. */
export interface QuayValidity {
  from?: string;
  to?: string;
  /** Whether `from` had passed when the register was exported. */
  hasBegun: boolean;
  /** The version of the stop place that `to` is from. */
  version: number;
}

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
  /** Set for a quay of a register, if its imported ids say that it is an airport's. */
  validity?: QuayValidity;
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

const importedIdsOf = (node: XmlNode): string[] =>
  node
    .all('keyList', 'KeyValue')
    .filter((pair) => pair.value('Key') === 'imported-id')
    .flatMap((pair) => pair.value('Value')?.split(/\s*,\s*/) ?? []);

function placeOf(node: XmlNode, stopPlace: XmlNode): Place {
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
    importedIds: importedIdsOf(node),
  });
}

/** Adds a StopPlace and its quays. Of several versions, the highest counts. */
export function addStopPlace(places: Places, stopPlace: XmlNode): void {
  for (const node of [stopPlace, ...stopPlace.all('quays', 'Quay')]) {
    const place = placeOf(node, stopPlace);
    if (place.version >= (places.get(place.id)?.version ?? 0)) places.set(place.id, place);
  }
}

/** From the first start to the last end of a node's ValidBetween elements. An end that one leaves open is open. */
function spanOf(node: XmlNode): Pick<QuayValidity, 'from' | 'to'> {
  const spans = [...node.all('ValidBetween'), ...node.all('validityConditions', 'ValidBetween')];
  const starts = spans.map((span) => span.value('FromDate'));
  const ends = spans.map((span) => span.value('ToDate'));
  return {
    from: starts.every(Boolean) ? starts.sort()[0] : undefined,
    to: ends.every(Boolean) ? ends.sort().at(-1) : undefined,
  };
}

/** A quay is valid from the start of the first version of its stop place that has it, to the end of the last. */
function validityOf(quay: XmlNode, stopPlace: XmlNode, exportedAt: string, other?: QuayValidity): QuayValidity {
  const spans = [spanOf(quay), spanOf(stopPlace)];
  const ownStart = spans.map(({ from }) => from ?? '').sort()[1];
  const ownEnd = spans.flatMap(({ to }) => to ?? []).sort()[0];
  const from = (other ? [ownStart, other.from ?? ''].sort()[0] : ownStart) || undefined;
  const own = { to: ownEnd, version: versionOf(stopPlace) };
  const { to, version } = other && other.version > own.version ? other : own;
  return structuredClone({ from, to, hasBegun: from !== undefined && from <= exportedAt, version });
}

/** Only the validity of airports' quays is used, and a national register has very many others. */
function addValidities(validities: Map<string, QuayValidity>, stopPlace: XmlNode, exportedAt: string): void {
  for (const quay of stopPlace.all('quays', 'Quay')) {
    if (!importedIdsOf(quay).some((id) => id.startsWith(`${FLIGHT_CODESPACE}:`))) continue;
    const id = structuredClone(quay.attributes.id ?? '');
    validities.set(id, validityOf(quay, stopPlace, exportedAt, validities.get(id)));
  }
}

/** Reads the stop places of some files one at a time, so that a national register fits in memory. */
export async function readStopPlaces(members: Member[]): Promise<Places> {
  const places: Places = new Map();
  const validities = new Map<string, QuayValidity>();
  for (const member of members) {
    let exportedAt = '';
    await readTree(member.place, checkedXmlBytes(member), (node) => {
      if (node.name === 'PublicationTimestamp') exportedAt = node.text;
      if (node.name === 'StopPlace') {
        addStopPlace(places, node);
        addValidities(validities, node, exportedAt);
      }
      // Each object in a frame's list is dropped from the tree once it has ended.
      return node.parent?.parent?.name.endsWith('Frame') === true && node.parent.name !== 'FrameDefaults';
    });
  }
  for (const [id, validity] of validities) {
    const quay = places.get(id);
    if (quay) quay.validity = validity;
  }
  return places;
}
