// Gives stops, lines and journeys their ids in GTFS.
import type { Database } from '../../../base/database.js';
import { routeTypeOf } from '../route-types.js';

/**
 * Makes the temporary tables `stop_ids`, `route_ids` and `trip_ids`. They hold the ids in GTFS, on which a feed and its
 * real-time stream must agree. The connection must come from `inTimetable`, so that `lines` is the timetable's table.
 */
export async function nameForGtfs(database: Database): Promise<void> {
  const modes = await database.rowsOf('timetable/modes.sql');
  const types = modes.map(({ mode, submode }) => ({ mode, submode, route_type: routeTypeOf(mode, submode) }));
  await database.runFile('formats/gtfs/write/macros.sql');
  await database.fillTemporary('formats/gtfs/write/route_types.sql', { types: JSON.stringify(types) });
  await database.fillTemporary('formats/gtfs/write/stop_ids.sql');
  await database.fillTemporary('formats/gtfs/write/route_ids.sql');
  await database.fillTemporary('formats/gtfs/write/trip_ids.sql');
}
