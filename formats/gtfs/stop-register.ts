// Reads the stops.txt of a GTFS feed as a stop register: its stops are quays, and its stations are stop places.
import { refuseIfTooWide } from '../../base/csv/header.js';
import { unquoted } from '../../base/csv/rows.js';
import { rowBatches, type StreamedSheet, withStreamedSheet } from '../../base/csv/streamed-sheet.js';
import { badInput } from '../../base/failure.js';
import type { Member } from '../../base/files/member.js';
import type { Place, Places } from '../netex/stop-register.js';

const COLUMNS = {
  required: ['stop_id', 'stop_lat', 'stop_lon'],
  optional: ['stop_name', 'location_type', 'parent_station', 'platform_code', 'wheelchair_boarding'],
};
const WHEELCHAIR_ACCESS: Record<string, string> = { 1: 'true', 2: 'false' };

/** A higher location_type is an entrance, a node or a boarding area. */
const STATION = 1;

/** A row's filled cells, by the names of their columns. */
type Stop = Record<string, string | undefined>;

/** `where` is the row's file and line. An empty cell means that the position is not known. */
function degrees(where: string, stop: Stop, column: string, most: number): number | undefined {
  const cell = stop[column];
  if (cell === undefined) return undefined;
  const value = Number(cell.replace(',', '.'));
  if (Math.abs(value) <= most) return value;
  throw badInput(`${where}: ${column} must be a number from -${most} to ${most}, not "${cell}".`);
}

const placeOf = (where: string, id: string, stop: Stop): Place => ({
  id,
  version: 0,
  name: stop.stop_name,
  latitude: degrees(where, stop, 'stop_lat', 90),
  longitude: degrees(where, stop, 'stop_lon', 180),
  publicCode: stop.platform_code,
  wheelchairAccess: WHEELCHAIR_ACCESS[stop.wheelchair_boarding ?? ''],
  stopPlaceId: stop.parent_station,
  importedIds: [],
  isFromGtfs: true,
});

async function placesOf(sheet: StreamedSheet): Promise<Places> {
  const places = new Map<string, Place>();
  for await (const rows of rowBatches(sheet)) {
    for (const row of rows) {
      refuseIfTooWide(sheet.place, sheet.header, row);
      const stop: Stop = {};
      for (const [column, cell] of row.cells) stop[sheet.header.names[column] ?? ''] = unquoted(cell);
      const isQuayOrStation = Number(stop.location_type ?? 0) <= STATION;
      if (!isQuayOrStation) continue;
      const where = `${sheet.place}:${row.line}`;
      if (!stop.stop_id) throw badInput(`${where}: stop_id is empty.`);
      places.set(stop.stop_id, placeOf(where, stop.stop_id, stop));
    }
  }
  return places;
}

export const readStops = (member: Member): Promise<Places> => withStreamedSheet(member, COLUMNS, () => {}, placesOf);
