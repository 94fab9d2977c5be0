import { type Listing, listed } from '../../../base/batches.js';
import type { Database } from '../../../base/database.js';
import { digestText } from '../../../base/digest.js';
import { groupBy } from '../../../base/grouping.js';
import { cutAtStops, type Marked } from './cut.js';

const SHAPES: Listing = {
  rows: 'select distinct shape_id as id from target.trip_paths order by id',
  lists: {
    points: `
      select shape_id as id, [target.gtfs_number(shape_pt_sequence, 0, 1e15), row_number] as position, {
        point: [target.gtfs_number(shape_pt_lat, -90, 90), target.gtfs_number(shape_pt_lon, -180, 180)],
        distance: target.gtfs_number(shape_dist_traveled, 0, 1e15)
      } as item
      from source.gtfs_shapes`,
    stops: `
      select shape_id as id, try_cast(stop_sequence as double) as position, {
        path: path_id, point: [latitude, longitude], distance: target.gtfs_number(shape_dist_traveled, 0, 1e15)
      } as item
      from source.gtfs_stop_times
      join (select shape_id, path_id, min(trip_id) as trip_id from target.trip_paths group by all) using (trip_id)
      left join target.imported_stops on imported_stops.id = stop_id`,
  },
  batch: 25,
};

interface Shape {
  points: Marked[];
  stops: (Marked & { path: string })[] | null;
}

/** Cuts each shape at the stops of the trips that follow it, into imported_paths and imported_links. */
async function cutShapes(database: Database): Promise<void> {
  if ((await database.count('target.trip_paths')) === 0) return;
  const shapes = await listed<Shape>(database, SHAPES);
  // The listing fetches ahead on the first connection.
  await database.aside(async (own) => {
    const [paths, links] = [await own.appender('target.imported_paths'), await own.appender('target.imported_links')];
    const known = new Set<string>();
    try {
      for await (const { points, stops } of shapes()) {
        for (const [path, calls] of groupBy(stops ?? [], (stop) => stop.path)) {
          const hops = calls.every(({ point }) => point.every(Number.isFinite)) ? cutAtStops(points, calls) : [];
          for (const [index, hop] of hops.entries()) {
            if (!hop) continue;
            const text = JSON.stringify(hop);
            const id = digestText(text);
            if (!known.has(id)) links.append([id, text]);
            known.add(id);
            paths.append([path, index + 1, id]);
          }
        }
      }
    } finally {
      for (const appender of [paths, links]) appender.close();
    }
  });
}

export const AFTER = { 'target.trip_paths': cutShapes };
