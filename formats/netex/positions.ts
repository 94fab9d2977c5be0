import type { Point } from '../../base/geography.js';
import type { XmlNode } from '../../base/xml/tree.js';
import { projectionOf } from './projections.js';
import { frameDefault } from './values.js';

export interface Positions {
  points: Point[];
  /** Set for degrees whose elements do not say which is the latitude. schemas/netex.sql has the values. */
  axisOrder?: 'assumed' | 'unknown';
}

const IN_DEGREES = /^$|(^|\D)(4326|4258|4979|4937)$|WGS ?-?84$|ETRS ?89$/i;
const EAST_FIRST = /CRS:?84$/i;

const isOnEarth = ([latitude, longitude]: Point): boolean => Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180;
const rounded = (point: Point): Point => point.map((degrees) => Number(degrees.toFixed(7))) as Point;

const nearest = (node: XmlNode, attribute: string): string | undefined =>
  node.closest(({ attributes }) => attributes[attribute] !== undefined)?.attributes[attribute];

function inSystemOf(node: XmlNode, pairs: Point[]): Positions | undefined {
  const system = (nearest(node, 'srsName') ?? frameDefault(node, 'DefaultLocationSystem') ?? '').trim();
  const projection = IN_DEGREES.test(system) ? undefined : projectionOf(/(?:^|\D)(\d{4,5})$/.exec(system)?.[1] ?? '0');
  const projected = pairs.map((pair) => projection?.(...pair));
  if (projected.every((point) => point !== undefined)) return { points: projected.map(rounded) };
  const swapped = pairs.map(([first, second]): Point => [second, first]);
  if (EAST_FIRST.test(system) || !pairs.every(isOnEarth))
    return swapped.every(isOnEarth) ? { points: swapped } : undefined;
  return { points: pairs, axisOrder: IN_DEGREES.test(system) ? 'assumed' : 'unknown' };
}

/** Of the `gml:pos` or `gml:posList` in an element. Nothing if they cannot be placed. */
export function positionsIn(holder?: XmlNode): Positions | undefined {
  const lists = holder?.children.filter(({ name }) => name === 'pos' || name === 'posList') ?? [];
  const pairs = lists.flatMap((list) => {
    const numbers = list.text.match(/[^\s,]+/g)?.map(Number) ?? [];
    const size =
      list.name === 'pos' && numbers.length === 3 ? 3 : Math.max(2, Number(nearest(list, 'srsDimension')) || 2);
    return Array.from(
      { length: Math.ceil(numbers.length / size) },
      (_, at) => [numbers[size * at], numbers[size * at + 1]] as Point,
    );
  });
  return lists[0] && pairs.length > 0 && pairs.flat().every(Number.isFinite) ? inSystemOf(lists[0], pairs) : undefined;
}

/** Of a Location. */
export function positionOf(location?: XmlNode): Positions | undefined {
  const point = ['Latitude', 'Longitude'].map((axis) => Number(location?.child(axis)?.text || Number.NaN)) as Point;
  if (isOnEarth(point)) return { points: [point] };
  return (
    positionsIn(location) ??
    (location && point.every(Number.isFinite) ? inSystemOf(location, [[point[1], point[0]]]) : undefined)
  );
}
