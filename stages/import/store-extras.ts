import type { Extras } from '../../formats/timetable/extras.js';
import type { Database } from '../../pipeline/database.js';
import { defineTables } from '../../pipeline/table-definitions.js';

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
