import { LINK } from '../memories/paths.js';
import { hasPosition, type Point, placeOf } from '../memories/stops.js';
import { type Element, spotOf } from '../reading/element.js';
import { gathered } from '../reading/memory.js';
import { flatDistance } from './distances.js';
import { asSemanticChecks, at, neighbours, type Rule } from './rule.js';

/** As they are written, since a link needs only four of them. */
function numbersIn(line: Element): string[] {
  const lists = line.child('gml:posList') ? line.all('gml:posList') : line.all('gml:pos');
  return lists.flatMap(({ text }) => text.match(/\S+/g) ?? []);
}

/** Latitude comes first, whatever the geometry says of itself. */
const pointAt = (numbers: string[], index: number): Point => ({
  latitude: Number(numbers.at(index)),
  longitude: Number(numbers.at(index + 1)),
});

const isInPairs = (numbers: string[]): boolean => numbers.length >= 4 && numbers.length % 2 === 0;

const links = gathered(LINK, (link) => {
  const numbers = link.all('projections', 'LinkSequenceProjection', 'gml:LineString').map(numbersIn).find(isInPairs);
  if (!numbers) return false;
  const points = [link.targetOf('FromPointRef'), link.targetOf('ToPointRef')];
  return { spot: spotOf(link), points, ends: [pointAt(numbers, 0), pointAt(numbers, -2)] };
});

const [WARNING_METRES, MOST_METRES] = [20, 100];

function linkEnd(end: 'START' | 'END', limit: 'WARNING' | 'MAX'): Rule {
  const [side, verb] = end === 'START' ? [0, 'starts'] : [1, 'ends'];
  const [least, most] = limit === 'MAX' ? [MOST_METRES, Infinity] : [WARNING_METRES, MOST_METRES];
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

type Edge = [Point, Point];

const isSame = (a?: Point, b?: Point): boolean => a?.latitude === b?.latitude && a?.longitude === b?.longitude;
const sideOf = ([a, b]: Edge, point: Point): number =>
  Math.sign(
    (b.latitude - a.latitude) * (point.longitude - a.longitude) -
      (b.longitude - a.longitude) * (point.latitude - a.latitude),
  );
const isBetween = (a: number, b: number, value: number): boolean => Math.min(a, b) <= value && value <= Math.max(a, b);
const isOn = (edge: Edge, point: Point): boolean =>
  sideOf(edge, point) === 0 &&
  isBetween(edge[0].latitude, edge[1].latitude, point.latitude) &&
  isBetween(edge[0].longitude, edge[1].longitude, point.longitude);

/** Two edges that follow each other share a corner, and touch only if one turns back along the other. */
function touch(one: Edge, other: Edge): boolean {
  const crosses = (edge: Edge, [a, b]: Edge): boolean => sideOf(edge, a) * sideOf(edge, b) < 0;
  const endsOn = (edge: Edge, ends: Edge): boolean => ends.some((end) => !edge.includes(end) && isOn(edge, end));
  return (crosses(one, other) && crosses(other, one)) || endsOn(one, other) || endsOn(other, one);
}

interface Box {
  edge: Edge;
  /** The least and the most along each axis. */
  ends: [number, number, number, number];
}

const boxOf = (edge: Edge, [along, across]: readonly [keyof Point, keyof Point]): Box => {
  const range = (axis: keyof Point): [number, number] =>
    edge.map((point) => point[axis]).sort((a, b) => a - b) as [number, number];
  return { edge, ends: [...range(along), ...range(across)] };
};

/** How many edges a line across the sweep meets, on average. */
const crowding = (boxes: Box[]): number =>
  boxes.reduce((total, { ends }) => total + ends[1] - ends[0], 0) /
  ((boxes.at(-1)?.ends[1] ?? 0) - (boxes[0]?.ends[0] ?? 0));

/** Sweeps north or east, whichever meets fewer edges at a time, and compares only those whose boxes overlap. */
function touchesItself(corners: Point[]): boolean {
  const edges = neighbours([...corners, corners[0] as Point]);
  const sweep = (...axes: [keyof Point, keyof Point]): Box[] =>
    edges.map((edge) => boxOf(edge, axes)).sort((a, b) => a.ends[0] - b.ends[0]);
  const [north, east] = [sweep('latitude', 'longitude'), sweep('longitude', 'latitude')];
  let beside: Box[] = [];
  for (const box of crowding(east) < crowding(north) ? east : north) {
    const [start, , least, most] = box.ends;
    beside = beside.filter(({ ends }) => ends[1] >= start);
    if (beside.some(({ edge, ends }) => ends[2] <= most && least <= ends[3] && touch(box.edge, edge))) return true;
    beside.push(box);
  }
  return false;
}

function faultOfRing(numbers: string[]): string | undefined {
  if (!isInPairs(numbers)) return `has ${numbers.length} numbers, where it needs pairs`;
  if (!numbers.every((number) => Number.isFinite(Number(number)))) return 'has a number that is not finite';
  const points = Array.from({ length: numbers.length / 2 }, (_, index) => pointAt(numbers, 2 * index));
  if (!isSame(points[0], points.at(-1))) return 'does not end where it starts';
  const corners = points.filter((point, index) => !isSame(point, points[index - 1])).slice(1);
  if (corners.length < 3) return 'has fewer than three corners';
  return touchesItself(corners) ? 'crosses or touches itself' : undefined;
}

export const INVALID_FLEXIBLE_AREA: Rule = {
  code: 'INVALID_FLEXIBLE_AREA',
  severity: 'error',
  fault: "A flexible area's outline is no simple, closed ring.",
  fix: 'Give three corners or more and then the first again, with no edge that meets another.',
  find: at('SiteFrame/flexibleStopPlaces/FlexibleStopPlace/areas/FlexibleArea', (area, raise) => {
    const [ring] = area.all('gml:Polygon', 'gml:exterior', 'gml:LinearRing');
    const fault = ring && faultOfRing(numbersIn(ring));
    if (fault) raise(area, `The outline ${fault}.`);
  }),
};
