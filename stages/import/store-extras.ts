import type { Database } from '../../base/database.js';
import { defineTables } from '../../base/table-definitions.js';
import type { Extras } from '../../timetable/extras.js';

export async function storeExtras(database: Database, { places, notCarried }: Extras): Promise<void> {
  await defineTables(database, 'timetable-source');
  await database.insert(
    'source.places',
    [...places.values()].map((place) => ({ ...place, stop_place_id: place.stopPlaceId })),
  );
  await database.insert(
    'source.not_carried',
    [...notCarried].map(([what, total]) => ({ what, total })),
  );
}
