// How NeTEx objects get their ids and refer to each other. An id has three parts, as in `RUT:Line:12`.
import { type AttributeValues, type Child, element, type XmlElement } from '../../../base/xml/builder.js';
import { localPart } from '../../../timetable/ids.js';

export const NETEX_NAMESPACE = 'http://www.netex.org.uk/netex';
export const GML_NAMESPACE = 'http://www.opengis.net/gml/3.2';
export const VERSION = '1';

/** The profiles of NeTEx that we write: the Nordic one, and the European one. */
export type Profile = 'nordic' | 'epip';

/** The middle part of an id. */
function typeOf(id: string): string {
  const start = id.indexOf(':') + 1;
  return id.slice(start, id.indexOf(':', start));
}

/** An element that has an id. The element is named after the id's middle part. */
export const object = (id: string, ...children: Child[]): XmlElement =>
  element(typeOf(id), { id, version: VERSION }, children);

/** An element that has an id and a place in a sequence. */
export const ordered = (id: string, order: number, ...children: Child[]): XmlElement =>
  element(typeOf(id), { id, version: VERSION, order }, children);

/** A reference to an object in the same file. It must name the version. */
export const localRef = (name: string, ref: string, more?: AttributeValues): XmlElement =>
  element(name, { ref, version: VERSION, ...more });

/** A reference to an object in another file. With a version, the schema would look for the object in this one. */
export const sharedRef = (name: string, ref: string): XmlElement => element(name, { ref });

/** Either `localRef` or `sharedRef`. */
export type Refer = (name: string, id: string) => XmlElement;

/** The id of one in a sequence, given the id that they have in common. */
export const numberedId = (id: string, position: number | string): string => `${id}-${position}`;

/** The id of something that belongs to another object, such as `RUT:Route:x` for `RUT:JourneyPattern:x`. */
export function derivedId(type: string, owner: string, position?: number): string {
  const id = `${owner.slice(0, owner.indexOf(':'))}:${type}:${localPart(owner)}`;
  return position === undefined ? id : numberedId(id, position);
}

/** A derived id that also has its owner's type, for when a quay and a stop place may have the same last part. */
export const ownedId = (type: string, owner: string, position?: number): string =>
  derivedId(type, `${owner}-${typeOf(owner)}`, position);
