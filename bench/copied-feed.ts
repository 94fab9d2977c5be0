import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { readWhole, withBundle } from '../base/files/bundle.js';

const COPIED = /^(stops|routes|trips|stop_times|calendar|calendar_dates|frequencies|shapes)\.txt$/;
const IDS = ['stop_id', 'parent_station', 'route_id', 'trip_id', 'service_id', 'shape_id', 'block_id'];

/**
 * Makes a large GTFS feed in a folder, from several copies of a small one. Each copy has its own stops, trips,
 * services, shapes and blocks, and its own routes unless `sharesRoutes` is set.
 */
export async function writeCopiedFeed(
  feed: string,
  folder: string,
  copies: number,
  sharesRoutes = false,
): Promise<void> {
  mkdirSync(folder, { recursive: true });
  await withBundle(feed, async ({ members }) => {
    for (const member of members) {
      const name = basename(member.name);
      const bytes = await readWhole(member);
      const path = join(folder, name);
      const isShared = name === 'agency.txt' || (sharesRoutes && name === 'routes.txt');
      if (isShared) writeFileSync(path, bytes);
      if (isShared || !COPIED.test(name)) continue;
      const [header = [], ...rows] = parse(bytes, { bom: true, relax_column_count: true });
      const isId = header.map((column) => IDS.includes(column) && !(sharesRoutes && column === 'route_id'));
      writeFileSync(path, stringify([header]));
      for (let copy = 1; copy <= copies; copy++) {
        const own = (cell: string, index: number): string => (cell && isId[index] ? `${cell}-${copy}` : cell);
        appendFileSync(path, stringify(rows.map((row) => row.map(own))));
      }
    }
  });
}
