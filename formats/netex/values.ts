// How values are read from NeTEx elements, by the reader and the validation rules alike.
import { SECONDS_PER_DAY } from '../../base/dates.js';
import type { XmlNode } from '../../base/xml/tree.js';

export const orderOf = (node?: XmlNode): number => Number(node?.attributes.order ?? 0);

const FLAGS = new Map<string | undefined, boolean>([
  ['true', true],
  ['1', true],
  ['false', false],
  ['0', false],
]);

/** An XML Schema boolean, which may also be written 1 or 0. Undefined if it is absent, or neither. */
export const flagOf = (node: XmlNode, name: string): boolean | undefined =>
  FLAGS.get(node.value(name)?.trim().toLowerCase());

/** A pattern's stops, in the order of the document. `orderedStopsOf` sorts them by their `order` attribute. */
export const stopsOf = <Node extends XmlNode>(pattern: Node): readonly Node[] =>
  pattern.all('pointsInSequence', 'StopPointInJourneyPattern');

export const orderedStopsOf = <Node extends XmlNode>(pattern: Node): Node[] =>
  stopsOf(pattern).toSorted((a, b) => orderOf(a) - orderOf(b));

export const passingTimesOf = <Node extends XmlNode>(journey: Node): readonly Node[] =>
  journey.all('passingTimes', 'TimetabledPassingTime');

/** The value at a path in FrameDefaults, from the nearest frame around an element that gives one. */
export function frameDefault(node: XmlNode | undefined, ...path: string[]): string | undefined {
  for (let outer = node; outer; outer = outer.parent) {
    const value = outer.name.endsWith('Frame') ? outer.value('FrameDefaults', ...path) : undefined;
    if (value) return value;
  }
  return undefined;
}

/** Whether an object can be used with a wheelchair: `true`, `false` or `partial`. */
export function wheelchairAccessOf(node: XmlNode): string | undefined {
  const assessment = node.child('AccessibilityAssessment');
  const told = [
    assessment?.value('limitations', 'AccessibilityLimitation', 'WheelchairAccess'),
    assessment?.value('MobilityImpairedAccess'),
  ];
  return told.find((access) => access !== undefined && ['true', 'false', 'partial'].includes(access));
}

/** The seconds in an XML Schema duration, such as PT5M. NaN if the text is no duration, or counts years or months. */
export function secondsIn(duration = ''): number {
  const parts = /^\s*P(?:0+Y)?(?:0+M)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?)?\s*$/.exec(duration);
  const units = [SECONDS_PER_DAY, 3600, 60, 1];
  return parts ? units.reduce((total, unit, index) => total + unit * Number(parts[index + 1] ?? 0), 0) : Number.NaN;
}

/** Our writer splits a station into a stop place for each mode. This is the id of the part that has these modes. */
export const partId = (stationId: string, modes = ''): string => `${stationId}-for-${modes}`;

export const submodeOf = (node: XmlNode): string | undefined => node.value('TransportSubmode', '*');

/** Whether an object is only there to say that it no longer exists. */
export const isDeleted = ({ attributes }: XmlNode): boolean => attributes.modification?.trim() === 'delete';

/** Whether an object is deleted, or still exists but is no longer in use. */
export const isWithdrawn = (node: XmlNode): boolean => node.attributes.status?.trim() === 'inactive' || isDeleted(node);
