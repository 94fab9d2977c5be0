import type { Database } from '../../../base/database.js';
import { readSql } from '../../../base/package.js';
import { routeTypeOf } from '../route-types.js';

/** Makes the temporary tables `stop_ids`, `route_ids` and `trip_ids`, which a feed and its real-time stream must agree on. */
export async function nameForGtfs(database: Database): Promise<void> {
  const modes = await database.rows<{ mode: string; submode: string | null }>(
    'select mode, submode from lines union select mode, submode from journeys where mode is not null',
  );
  const types = JSON.stringify(modes.map((each) => ({ ...each, route_type: routeTypeOf(each.mode, each.submode) })));
  await database.fillTemporary('formats/gtfs/write/route_types.sql', { types });
  await database.run(`
    create temp table stop_ids as ${readSql('formats/gtfs/write/stop_ids.sql')};
    create temp table route_ids as ${readSql('formats/gtfs/write/route_ids.sql')};
    create temp table trip_ids as ${readSql('formats/gtfs/write/trip_ids.sql')}`);
}
