import { type Listing, listed } from '../../../base/batches.js';
import { type Database, sqlString } from '../../../base/database.js';
import { clockTime } from '../../../base/dates.js';
import { readSql } from '../../../base/package.js';
import { localPart } from '../../../timetable/ids.js';
import type { GtfsIds, GtfsTrip } from '../realtime-write.js';
import { routeTypeOf } from '../route-types.js';

/** Makes the temporary tables `stop_ids`, `route_ids` and `trip_ids`, which a feed and its real-time stream must agree on. */
export async function nameForGtfs(database: Database): Promise<void> {
  const modes = await database.rows<{ mode: string; submode: string | null }>(
    'select mode, submode from lines union select mode, submode from journeys where mode is not null',
  );
  const types = JSON.stringify(modes.map((each) => ({ ...each, route_type: routeTypeOf(each.mode, each.submode) })));
  await database.run(`
    create temp table route_types as select unnest(${sqlString(types)}::json::struct(mode varchar, submode varchar, route_type integer)[], recursive := true);
    create temp table stop_ids as ${readSql('formats/gtfs/write/stop_ids.sql')};
    create temp table route_ids as ${readSql('formats/gtfs/write/route_ids.sql')};
    create temp table trip_ids as ${readSql('formats/gtfs/write/trip_ids.sql')}`);
}

const RENAMED: Listing = {
  rows: `
    select journey_id as id, trip_id as tripId, route_id as routeId, if(frequency is null, null, start) as start
    from trip_ids where has_own_id or route_id != line_id order by id`,
  lists: {
    sequences: `
      select journey_id as id, position, source_sequence as item from passing_times
      where journey_id in (select journey_id from passing_times semi join (from trip_ids where has_own_id) using (journey_id) where source_sequence != position)`,
  },
};

/** The same names, for a stream. A cancelled flight may outlast its journey and its stop in the timetable. */
export async function gtfsIdsOf(database: Database): Promise<GtfsIds> {
  await nameForGtfs(database);
  const stops = await database.rows<{ id: string; gtfs_id: string }>('from stop_ids');
  const stopIds = new Map(stops.map(({ id, gtfs_id }) => [id, gtfs_id]));
  const trips = new Map<string, GtfsTrip>();
  for await (const { id, start, ...trip } of (
    await listed<GtfsTrip & { id: string; start: number | null }>(database, RENAMED)
  )())
    trips.set(id, { ...trip, startTime: start === null ? null : clockTime(start) });
  return {
    stopId: (id) => stopIds.get(id) ?? localPart(id),
    trip: ({ id, lineId }) => trips.get(id) ?? { tripId: id, routeId: lineId },
  };
}
