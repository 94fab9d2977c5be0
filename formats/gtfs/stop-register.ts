import { withLargeSheet } from '../../base/csv/large-sheet.js';
import { withDatabase } from '../../base/database.js';
import type { Member } from '../../base/files/member.js';
import type { Place, Places } from '../netex/stop-register.js';

const REQUIRED = ['stop_id', 'stop_lat', 'stop_lon'];
const OPTIONAL = ['stop_name', 'location_type', 'parent_station', 'platform_code', 'wheelchair_boarding'];
const WHEELCHAIR_ACCESS: Record<string, string> = { 1: 'true', 2: 'false' };

type Row = Record<string, string | null>;

const degrees = (text?: string | null): number | undefined => [Number(text?.replace(',', '.'))].find(Number.isFinite);

const placeOf = (row: Row): Place => ({
  id: row.stop_id ?? '',
  version: 0,
  name: row.stop_name ?? undefined,
  latitude: degrees(row.stop_lat),
  longitude: degrees(row.stop_lon),
  publicCode: row.platform_code ?? undefined,
  wheelchairAccess: WHEELCHAIR_ACCESS[row.wheelchair_boarding ?? ''],
  stopPlaceId: row.parent_station ?? undefined,
  importedIds: [],
  isFromGtfs: true,
});

/** The stops and stations of a stops.txt, as quays and stop places. */
export const readStops = (member: Member): Promise<Places> =>
  withDatabase({}, (database) =>
    withLargeSheet(
      database,
      member,
      { required: REQUIRED, optional: OPTIONAL, hasLookalikes: true },
      () => {},
      async (names, rows) => {
        const read = names.flatMap((name, index) =>
          [...REQUIRED, ...OPTIONAL].includes(name) ? `c${index} as ${name}` : [],
        );
        const stops = await database.rows<Row>(`select ${read} from (${rows})`);
        return new Map(
          stops.filter((row) => Number(row.location_type ?? 0) < 2).map((row) => [row.stop_id ?? '', placeOf(row)]),
        );
      },
    ),
  );
