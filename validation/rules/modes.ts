// The transport modes that the profile allows, and the distances and speeds that Entur expects of each.
import { MODES, SUBMODE_ELEMENTS } from '../../formats/netex/nordic-modes.js';
import { type Check, notAmong } from './rule.js';

export const unknownModes = (path: string): Check => notAmong(`${path}/TransportMode`, MODES);
export const unknownSubmodes = (path: string): Check =>
  notAmong(`${path}/TransportSubmode/*`, [...SUBMODE_ELEMENTS.keys()]);

/** In km/h. A speed below `low` or above `warning` gives a warning, and one above `top` an error. */
export type SpeedLimits = [low: number, warning: number, top: number];

export interface Expectations {
  /** Between consecutive stops. */
  metres: [least: number, most: number];
  speed?: SpeedLimits;
}

const EXPECTATIONS = new Map<string, Expectations>([
  ['air', { metres: [30_000, 2_100_000], speed: [10, 900, 1000] }],
  ['bus', { metres: [100, 10_000], speed: [5, 70, 120] }],
  ['coach', { metres: [500, 30_000], speed: [10, 80, 130] }],
  ['rail', { metres: [1000, 300_000], speed: [10, 180, 210] }],
  ['metro', { metres: [200, 2000], speed: [15, 50, 70] }],
  ['tram', { metres: [200, 1000], speed: [10, 50, 70] }],
  ['water', { metres: [200, 30_000], speed: [5, 50, 200] }],
  ['taxi', { metres: [500, 300_000], speed: [1, 110, 130] }],
  ['cableway', { metres: [300, 2000], speed: [10, 30, 80] }],
  ['funicular', { metres: [100, 1000], speed: [10, 30, 80] }],
  ['trolleyBus', { metres: [300, 2000], speed: [10, 50, 70] }],
  ['lift', { metres: [300, 2000], speed: [20, 50, 60] }],
  ['ferry', { metres: [200, 30_000], speed: [1, 40, 50] }],
  ['other', { metres: [300, 30_000], speed: [1, 40, 50] }],
]);

/** The distances, and the speeds in km/h, that Entur expects of a mode. */
export const expectationsOf = (mode: string): Expectations => EXPECTATIONS.get(mode) ?? { metres: [20, 200] };
