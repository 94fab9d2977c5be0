import type { XmlNode } from '../../base/xml/tree.js';

// How values are read from NeTEx elements, by the reader and the rules alike.

export const orderOf = (node?: XmlNode): number => Number(node?.attributes.order ?? 0);

/** In document order. */
export const stopsOf = (pattern: XmlNode): readonly XmlNode[] =>
  pattern.all('pointsInSequence', 'StopPointInJourneyPattern');

export const orderedStopsOf = (pattern: XmlNode): XmlNode[] =>
  stopsOf(pattern).toSorted((a, b) => orderOf(a) - orderOf(b));

export const passingTimesOf = (journey: XmlNode): readonly XmlNode[] =>
  journey.all('passingTimes', 'TimetabledPassingTime');

/** `kind` is what stands before "Time" and "DayOffset". */
export function secondsOf(passingTime: XmlNode, kind: string): number | undefined {
  const [, hours, minutes, seconds] = /^(\d+):(\d+):(\d+)/.exec(passingTime.value(`${kind}Time`) ?? '') ?? [];
  if (hours === undefined) return undefined;
  return (
    Number(passingTime.value(`${kind}DayOffset`) ?? 0) * 86_400 +
    Number(hours) * 3600 +
    Number(minutes) * 60 +
    Number(seconds)
  );
}

export const submodeOf = (node: XmlNode): string | undefined => node.value('TransportSubmode', '*');
