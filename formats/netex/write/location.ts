// Writes a position as a NeTEx Location, with its degrees as decimals.
import { type Child, field, group } from '../../../base/xml/builder.js';
import type { Position } from '../../../timetable/model.js';

/** A number near zero would otherwise be written with an exponent, which is no XML decimal. */
export const degrees = (value: number | null): string | undefined =>
  value !== null && Math.abs(value) < 1e-6 ? value.toFixed(9) : value?.toString();

export const location = ({ longitude, latitude }: Position): Child =>
  group('Location', field('Longitude', degrees(longitude)), field('Latitude', degrees(latitude)));
