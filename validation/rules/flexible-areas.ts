// The rule that the outline of a flexible area is a closed ring that does not cross or touch itself.
import type { Point } from '../memories/stops.js';
import { isInPairs, numbersIn, pointAt } from './geometry.js';
import { at, neighbours, type Rule } from './rule.js';

type Edge = [Point, Point];

const isSame = (a?: Point, b?: Point): boolean => a?.latitude === b?.latitude && a?.longitude === b?.longitude;
/** 1 or -1 for a point on either side of the line through an edge, and 0 for a point on that line. */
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
  /** The edge's least and greatest values along the sweep, and then those across it. */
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

/**
 * Whether any two edges of a ring meet. To compare all pairs would be slow, so it sweeps north or east, whichever meets
 * fewer edges at a time, and compares only edges whose boxes overlap.
 */
function touchesItself(corners: Point[]): boolean {
  const edges = neighbours([...corners, corners[0] as Point]);
  const sweep = (...axes: [keyof Point, keyof Point]): Box[] =>
    edges.map((edge) => boxOf(edge, axes)).sort((a, b) => a.ends[0] - b.ends[0]);
  const north = sweep('latitude', 'longitude');
  const east = sweep('longitude', 'latitude');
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
  fault: "A flexible area's outline is not closed, has too few corners, or crosses itself.",
  fix: 'Give three corners or more and then the first again, with no edge that meets another.',
  find: at('SiteFrame/flexibleStopPlaces/FlexibleStopPlace/areas/FlexibleArea', (area, raise) => {
    const [ring] = area.all('gml:Polygon', 'gml:exterior', 'gml:LinearRing');
    const fault = ring && faultOfRing(numbersIn(ring));
    if (fault) raise(area, `The outline ${fault}.`);
  }),
};
