// Reads NeTEx's positions as latitude and longitude. They may be in degrees, either way round, or in a projection.
import type { Point } from '../../base/geography.js';
import { localName, type XmlNode } from '../../base/xml/tree.js';
import { type Projection, projectionOf } from './projections.js';
import { frameDefault } from './values.js';

export interface Positions {
  points: Point[];
  /**
   * Set for degrees that do not say which number is the latitude: `assumed` if their system is known, and otherwise
   * `unknown`. The first number is given as the latitude.
   */
  axisOrder?: 'assumed' | 'unknown';
}

/** The systems that are WGS 84, or as good as that. A position that names no system is in it too. */
const IN_DEGREES = /^$|(^|\D)(4326|4258|4979|4937)$|WGS ?-?84$|ETRS ?89$/i;
const EAST_FIRST = /CRS:?84$/i;

const isOnEarth = ([latitude, longitude]: Point): boolean => Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180;
const rounded = (point: Point): Point => point.map((degrees) => Number(degrees.toFixed(7))) as Point;

/** An attribute of an element, or of the nearest element around it that has one. */
const inherited = (node: XmlNode, attribute: string): string | undefined =>
  node.closest(({ attributes }) => attributes[attribute] !== undefined)?.attributes[attribute];

/** The name of the coordinate system that holds for an element. It is empty if none is named. */
export const systemOf = (node: XmlNode): string =>
  (inherited(node, 'srsName') ?? frameDefault(node, 'DefaultLocationSystem') ?? '').trim();

const projectionNamed = (system: string): Projection | undefined =>
  projectionOf(/(?:^|\D)(\d{4,5})$/.exec(system)?.[1] ?? '0');

export const isKnownSystem = (system: string): boolean =>
  IN_DEGREES.test(system) || EAST_FIRST.test(system) || projectionNamed(system) !== undefined;

/** Turns pairs of numbers into positions, by the coordinate system that holds for `node`. */
function inSystemOf(node: XmlNode, pairs: Point[]): Positions | undefined {
  const system = systemOf(node);
  const isInDegrees = IN_DEGREES.test(system);
  const projection = isInDegrees ? undefined : projectionNamed(system);
  const projected = pairs.map((pair) => projection?.(...pair));
  if (projected.every((point) => point !== undefined)) return { points: projected.map(rounded) };

  // The numbers are not in a known projection, so they are tried as degrees.
  const isEastFirst = EAST_FIRST.test(system) || !pairs.every(isOnEarth);
  if (!isEastFirst) return { points: pairs, axisOrder: isInDegrees ? 'assumed' : 'unknown' };
  const swapped = pairs.map(([first, second]): Point => [second, first]);
  return swapped.every(isOnEarth) ? { points: swapped } : undefined;
}

/** The first two numbers of each position in a `gml:pos` or `gml:posList`. A third, the height, is dropped. */
function pairsIn(list: XmlNode): Point[] {
  const numbers = list.text.match(/[^\s,]+/g)?.map(Number) ?? [];
  const hasHeight = localName(list.name) === 'pos' && numbers.length === 3;
  const size = hasHeight ? 3 : Math.max(2, Number(inherited(list, 'srsDimension')) || 2);
  const length = Math.ceil(numbers.length / size);
  return Array.from({ length }, (_, index) => [numbers[size * index], numbers[size * index + 1]] as Point);
}

/** The `gml:pos` and `gml:posList` in an element. `gml` is the prefix that GML's elements have in the tree. */
export const listsIn = <Node extends XmlNode>(holder: Node | undefined, gml = ''): Node[] =>
  holder?.children.filter(({ name }) => name === `${gml}pos` || name === `${gml}posList`) ?? [];

/** The positions of the `gml:pos` or `gml:posList` in an element. Undefined if they cannot be placed. */
export function positionsIn(holder?: XmlNode, gml = ''): Positions | undefined {
  const lists = listsIn(holder, gml);
  const pairs = lists.flatMap(pairsIn);
  if (!lists[0] || pairs.length === 0 || !pairs.flat().every(Number.isFinite)) return undefined;
  return inSystemOf(lists[0], pairs);
}

/** The position of a Location, by its Latitude and Longitude or else by its `gml:pos`. */
export function positionOf(location?: XmlNode, gml = ''): Positions | undefined {
  if (!location) return undefined;
  const latitude = Number(location.child('Latitude')?.text || Number.NaN);
  const longitude = Number(location.child('Longitude')?.text || Number.NaN);
  if (isOnEarth([latitude, longitude])) return { points: [[latitude, longitude]] };
  const positions = positionsIn(location, gml);
  if (positions) return positions;
  // Some publishers put the metres of a projection in Latitude and Longitude.
  const hasNumbers = Number.isFinite(latitude) && Number.isFinite(longitude);
  return hasNumbers ? inSystemOf(location, [[longitude, latitude]]) : undefined;
}
