// GTFS draws a whole trip as one shape, and the timetable has a link from each stop to the next. This makes the links.
// A path is a shape with one sequence of stops, and trip_paths gives each trip its path. A hop is the part of a path
// from one stop to the next. imported_links gets the points of each link, and imported_paths the link of each hop.
import { type Listing, listed } from '../../../base/batches.js';
import type { Database } from '../../../base/database.js';
import { digestText } from '../../../base/digest.js';
import type { Point } from '../../../base/geography.js';
import { groupBy } from '../../../base/grouping.js';
import type { RowOf } from '../../../base/sql-files.js';
import { cutAtStops } from './cut.js';

type PathStop = RowOf<'formats/gtfs/shapes/path_stops.sql'>['item'];

/** Each shape that a trip follows, with its points and the stops of all its paths. */
const SHAPES = {
  rows: 'formats/gtfs/shapes/followed_shapes.sql',
  lists: {
    points: 'formats/gtfs/shapes/shape_points.sql',
    stops: 'formats/gtfs/shapes/path_stops.sql',
  },
} satisfies Listing;

const hasPosition = (stop: PathStop): stop is PathStop & { point: Point } => stop.point !== null;

/** Cuts each shape at the stops of the trips that follow it, into imported_paths and imported_links. */
async function cutShapes(database: Database): Promise<void> {
  if ((await database.count('target.trip_paths')) === 0) return;
  const shapes = await listed(database, SHAPES);
  // The listing keeps the first connection busy, since it fetches each batch ahead.
  await database.aside(async (own) => {
    const paths = await own.appender('target.imported_paths');
    const links = await own.appender('target.imported_links');
    const storedLinkIds = new Set<string>();

    /** Hops that are drawn alike share one link, whose id is a digest of the drawing. */
    function storeHop(pathId: string, position: number, hop: Point[]): void {
      const drawing = JSON.stringify(hop);
      const linkId = digestText(drawing);
      if (!storedLinkIds.has(linkId)) links.append([linkId, drawing]);
      storedLinkIds.add(linkId);
      paths.append([pathId, position, linkId]);
    }

    try {
      for await (const { points, stops } of shapes) {
        for (const [pathId, pathStops] of groupBy(stops, (stop) => stop.path)) {
          if (!pathStops.every(hasPosition)) continue;
          for (const [index, hop] of cutAtStops(points, pathStops).entries()) if (hop) storeHop(pathId, index + 1, hop);
        }
      }
    } finally {
      paths.close();
      links.close();
    }
  });
}

/** The import runs this once it has filled trip_paths. */
export const AFTER = { 'target.trip_paths': cutShapes };
