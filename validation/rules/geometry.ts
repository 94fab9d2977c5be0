// The rules on the geometry of a ServiceLink, which is the path between two stops: each end must be near its quay.
import { LINK } from '../memories/paths.js';
import { hasPosition, type Point, placeOf } from '../memories/stops.js';
import { type Element, spotOf } from '../reading/element.js';
import { gathered } from '../reading/memory.js';
import { flatDistance } from './distances.js';
import { asSemanticChecks, type Rule } from './rule.js';

const textsIn = (line: Element): string[] =>
  line.all(line.child('gml:posList') ? 'gml:posList' : 'gml:pos').map(({ text }) => text);

/** The numbers of a GML line, as text. */
export const numbersIn = (line: Element): string[] => textsIn(line).flatMap((text) => text.match(/\S+/g) ?? []);

const SPACE = 32;

/** The first two and the last two numbers of a line, if they are in pairs. A link may have thousands between them. */
function endsOf(line: Element): string[] | undefined {
  const text = textsIn(line).join(' ');
  const starts: number[] = [];
  for (let at = 0, wasSpace = true; at < text.length; at++) {
    const isSpace = text.charCodeAt(at) <= SPACE;
    if (wasSpace && !isSpace) starts.push(at);
    wasSpace = isSpace;
  }
  if (!isInPairs(starts)) return undefined;
  return `${text.slice(0, starts[2])}${text.slice(starts.at(-2))}`.match(/\S+/g) ?? undefined;
}

/** The position that starts at an index. Entur takes the latitude to come first, whatever the geometry's own system. */
export const pointAt = (numbers: string[], index: number): Point => ({
  latitude: Number(numbers.at(index)),
  longitude: Number(numbers.at(index + 1)),
});

export const isInPairs = (numbers: unknown[]): boolean => numbers.length >= 4 && numbers.length % 2 === 0;

const links = gathered(LINK, (link) => {
  const numbers = link.all('projections', 'LinkSequenceProjection', 'gml:LineString').map(endsOf).find(Boolean);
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
