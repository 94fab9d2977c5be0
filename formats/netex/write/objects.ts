import { type AttributeValues, type Child, element, type XmlElement } from '../../../base/xml/builder.js';
import { localPart } from '../../../timetable/ids.js';

export const NETEX_NAMESPACE = 'http://www.netex.org.uk/netex';
export const GML_NAMESPACE = 'http://www.opengis.net/gml/3.2';
export const VERSION = '1';

/** An element that has an id. Its name is the id's middle part. */
export const object = (id: string, ...children: Child[]): XmlElement =>
  element(typeOf(id), { id, version: VERSION }, children);

/** The same, with a place in a sequence. */
export const ordered = (id: string, order: number, ...children: Child[]): XmlElement =>
  element(typeOf(id), { id, version: VERSION, order }, children);

/** A reference within the file must name the version. */
export const localRef = (name: string, ref: string, more?: AttributeValues): XmlElement =>
  element(name, { ref, version: VERSION, ...more });

/** A reference out of the file must not, or the schema looks for the object in this one. */
export const sharedRef = (name: string, ref: string): XmlElement => element(name, { ref });

const typeOf = (id: string): string => id.split(':', 2)[1] ?? '';

/** The id of something that belongs to another object: `AVI:Route:x` from `AVI:JourneyPattern:x`. */
export const derivedId = (type: string, owner: string, position?: number): string =>
  `${owner.slice(0, owner.indexOf(':'))}:${type}:${localPart(owner)}${position === undefined ? '' : `-${position}`}`;

/** The same, where owners of several types may have the same last part. */
export const ownedId = (type: string, owner: string, position?: number): string =>
  derivedId(type, `${owner}-${typeOf(owner)}`, position);
