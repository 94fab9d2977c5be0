// The rules on the geometry of a ServiceLink, which is the path between two stops: each end must be near its quay.
import { LINK } from '../memories/paths.js';
import { hasPosition, type Point, placeOf } from '../memories/stops.js';
import { type Element, spotOf } from '../reading/element.js';
import { gathered } from '../reading/memory.js';
import { flatDistance } from './distances.js';
import { asSemanticChecks, type Rule } from './rule.js';

/** The numbers of a GML line, as text. They are not converted, since a link needs only four of them. */
export function numbersIn(line: Element): string[] {
  const lists = line.child('gml:posList') ? line.all('gml:posList') : line.all('gml:pos');
  return lists.flatMap(({ text }) => text.match(/\S+/g) ?? []);
}

/** The position that starts at an index. Entur takes the latitude to come first, whatever the geometry's own system. */
export const pointAt = (numbers: string[], index: number): Point => ({
  latitude: Number(numbers.at(index)),
  longitude: Number(numbers.at(index + 1)),
});

export const isInPairs = (numbers: string[]): boolean => numbers.length >= 4 && numbers.length % 2 === 0;

const links = gathered(LINK, (link) => {
  const numbers = link.all('projections', 'LinkSequenceProjection', 'gml:LineString').map(numbersIn).find(isInPairs);
  if (!numbers) return false;
  const points = [link.targetOf('FromPointRef'), link.targetOf('ToPointRef')];
  return { spot: spotOf(link), points, ends: [pointAt(numbers, 0), pointAt(numbers, -2)] };
});

const WARNING_METRES = 20;
const MOST_METRES = 100;

function linkEnd(end: 'START' | 'END', limit: 'WARNING' | 'MAX'): Rule {
  const side = end === 'START' ? 0 : 1;
  const verb = end === 'START' ? 'starts' : 'ends';
  const least = limit === 'MAX' ? MOST_METRES : WARNING_METRES;
  const most = limit === 'MAX' ? Infinity : MOST_METRES;
  return {
    code: `DISTANCE_BETWEEN_STOP_POINT_AND_${end}_OF_LINE_STRING_EXCEEDS_${limit}_LIMIT`,
    severity: limit === 'MAX' ? 'error' : 'warning',
    fault: `A link's geometry ${verb} more than ${least} m from its quay.`,
    fix: 'Draw it to the quay, and write each position as latitude, then longitude.',
    find: {
      inFile(file, raise): void {
        for (const { spot, points, ends } of links(file)) {
          const places = points.map((point) => placeOf(file, point));
          if (!places.every(hasPosition)) continue;
          const metres = flatDistance(ends[side] as Point, places[side] as Point);
          if (metres > least && metres <= most) raise(spot, `The link ${verb} ${metres} m from ${places[side]?.id}.`);
        }
      },
    },
  };
}

export const LINK_GEOMETRY: Rule[] = asSemanticChecks([
  linkEnd('START', 'WARNING'),
  linkEnd('START', 'MAX'),
  linkEnd('END', 'WARNING'),
  linkEnd('END', 'MAX'),
]);
