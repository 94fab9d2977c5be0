// Converts projected coordinates, such as UTM's metres, to degrees. data/projections.csv defines Europe's systems.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type proj4 from 'proj4';
import type { Point } from '../../base/geography.js';
import { packagePath } from '../../base/package.js';

/** Gives the position that two numbers stand for, if they are in the system's area. */
export type Projection = (first: number, second: number) => Point | undefined;

/**
 * How many degrees outside its official area a system may be used. The narrow margin is tried first.
 * The wide one is needed because Norway uses one zone of UTM for the whole country.
 */
const MARGINS = [1, 15];

const projections = new Map<string, Projection | undefined>();

function read(code: string): Projection | undefined {
  // A row has the code, five numbers (see below), and a definition for proj4 that starts with a plus sign.
  const row = new RegExp(`^${code},([\\d.,-]+),"?(\\+.*?)"?$`, 'm');
  const table = readFileSync(packagePath('data/projections.csv'), 'utf8');
  const [, numbers = '', definition] = row.exec(table) ?? [];
  if (!definition) return undefined;
  const [isNorthFirst, west = 0, south = 0, east = 0, north = 0] = numbers.split(',').map(Number);
  const converter = (createRequire(import.meta.url)('proj4') as typeof proj4)(definition, 'WGS84');
  const at = (x: number, y: number): Point => converter.forward([x, y]).reverse() as Point;
  const isWithin = ([latitude, longitude]: Point, margin: number): boolean =>
    latitude >= south - margin &&
    latitude <= north + margin &&
    longitude >= west - margin &&
    longitude <= east + margin;
  // Publishers often put the east first whatever the system says, and then only one order falls in its area.
  return (first, second) => {
    const orders = [at(first, second), at(second, first)];
    if (isNorthFirst) orders.reverse();
    return MARGINS.flatMap((margin) => orders.filter((point) => isWithin(point, margin)))[0];
  };
}

/** The projection with an EPSG code, if it is one of Europe's. */
export function projectionOf(code: string): Projection | undefined {
  if (!projections.has(code)) projections.set(code, read(code));
  return projections.get(code);
}
