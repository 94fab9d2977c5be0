// Reads the stops.txt of a GTFS feed as a stop register: its stops are quays, and its stations are stop places.
import { refuseIfTooWide } from '../../base/csv/header.js';
import { unquoted } from '../../base/csv/rows.js';
import { rowBatches, type StreamedSheet, withStreamedSheet } from '../../base/csv/streamed-sheet.js';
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

function degrees(text?: string): number | undefined {
  const value = Number(text?.replace(',', '.'));
  return Number.isFinite(value) ? value : undefined;
}

const placeOf = (stop: Stop): Place => ({
  id: stop.stop_id ?? '',
  version: 0,
  name: stop.stop_name,
  latitude: degrees(stop.stop_lat),
  longitude: degrees(stop.stop_lon),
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
      if (Number(stop.location_type ?? 0) <= STATION) places.set(stop.stop_id ?? '', placeOf(stop));
    }
  }
  return places;
}

export const readStops = (member: Member): Promise<Places> => withStreamedSheet(member, COLUMNS, () => {}, placesOf);
