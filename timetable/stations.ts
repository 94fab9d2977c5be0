import { badInput } from '../base/failure.js';
import { groupBy } from '../base/grouping.js';
import { counted, listed } from '../base/wording.js';
import type { Stop } from './model.js';

export type Position = Pick<Stop, 'latitude' | 'longitude'>;

export interface Station extends Position {
  id: string;
  name: string;
  stops: Stop[];
}

/** A stop that belongs to no stop place has one of its own. */
export const stationIdOf = (stop: Stop): string =>
  stop.stop_place_id ?? (stop.quay_id ?? stop.id).replace(/:\w+:/, ':StopPlace:at-');

/** The stop places of some stops, each in the middle of its own. */
export function stationsOf(stops: readonly Stop[]): Station[] {
  return [...groupBy(stops, stationIdOf)].map(([id, own]) => {
    const middle = (axis: keyof Position): number | null => {
      const values = own.flatMap((stop) => stop[axis] ?? []);
      return values.length > 0 ? Number((values.reduce((sum, value) => sum + value) / values.length).toFixed(7)) : null;
    };
    return {
      id,
      name: own[0]?.stop_place_name ?? own[0]?.name ?? id,
      latitude: middle('latitude'),
      longitude: middle('longitude'),
      stops: own,
    };
  });
}

export function requireCoordinates(stops: readonly Stop[], format: string): void {
  const unplaced = stops.filter(({ latitude, longitude }) => latitude === null || longitude === null);
  if (unplaced.length === 0) return;
  const quays = listed(
    unplaced.map(({ quay_id, id }) => quay_id ?? id),
    3,
  );
  throw badInput(
    `${format} needs coordinates, and the input has none for ${counted(unplaced.length, 'stop')} (${quays}).\nGive a NeTEx stop register that has these quays, with --stops REGISTER.`,
  );
}
