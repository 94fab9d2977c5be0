import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { readWhole, withBundle } from '../base/files/bundle.js';

const COPIED = /^(stops|routes|trips|stop_times|calendar|calendar_dates|frequencies)\.txt$/;
const IDS = ['stop_id', 'parent_station', 'route_id', 'trip_id', 'service_id'];

/** Writes a GTFS feed several times over into a folder, each copy with its own stops, routes, trips and services. */
export async function writeCopiedFeed(feed: string, folder: string, copies: number): Promise<void> {
  mkdirSync(folder, { recursive: true });
  await withBundle(feed, async ({ members }) => {
    for (const member of members) {
      const [name, bytes] = [basename(member.name), await readWhole(member)];
      const path = join(folder, name);
      if (name === 'agency.txt') writeFileSync(path, bytes);
      if (!COPIED.test(name)) continue;
      const [header = [], ...rows] = parse(bytes, { bom: true, relax_column_count: true });
      const isId = header.map((column) => IDS.includes(column));
      writeFileSync(path, stringify([header]));
      for (let copy = 1; copy <= copies; copy++) {
        const own = (cell: string, index: number): string => (cell && isId[index] ? `${cell}-${copy}` : cell);
        appendFileSync(path, stringify(rows.map((row) => row.map(own))));
      }
    }
  });
}
