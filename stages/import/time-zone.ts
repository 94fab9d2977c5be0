import type { Database } from '../../base/database.js';
import { withOffset } from '../../base/dates.js';
import { badInput } from '../../base/failure.js';
import { groupBy } from '../../base/grouping.js';
import { timeZone } from '../../settings/kinds.js';

/** The map of zones is coarse, so it must show the same clock this many degrees around each stop. */
const AROUND = [-0.2, 0, 0.2];

const clockOf = (zone: string): string =>
  [Date.UTC(2025, 0, 15), Date.UTC(2025, 6, 15)].map((instant) => withOffset(instant, zone)).join();

/** The zone that most stops lie in, if all lie well within zones that have its clock. */
async function zoneOfStops(database: Database): Promise<string | undefined> {
  const places = await database.rows<{ north: number; east: number }>(`
    select distinct round(latitude, 1) as north, round(longitude, 1) as east from target.imported_stops
    where abs(latitude) < 89 and abs(longitude) < 179 order by all`);
  if (places.length === 0) return undefined;
  const { default: zoneAt } = await import('@photostructure/tz-lookup');
  const onLand = (zones: string[]): string[] => zones.filter((zone) => !zone.startsWith('Etc/'));
  const near = onLand(
    places.flatMap(({ north, east }) =>
      AROUND.flatMap((up) => AROUND.map((across) => zoneAt(north + up, east + across))),
    ),
  );
  const [usual] = [...groupBy(onLand(places.map(({ north, east }) => zoneAt(north, east))), (zone) => zone)].sort(
    ([, a], [, b]) => b.length - a.length,
  );
  return new Set([...new Set(near)].map(clockOf)).size === 1 ? usual?.[0] : undefined;
}

/** What the setting timeZone does with an input that names its own. */
export type ZoneSetting = 'replaces' | 'receives' | 'yields';

/**
 * Fills import_zone. The setting takes the place of an input's one zone. Where there are several, or it only `receives`,
 * times are moved into it. In one input of a merge it `yields`, and serves only if that has none.
 */
export async function settleTimeZone(
  database: Database,
  given: string | null | undefined,
  role: ZoneSetting,
): Promise<void> {
  const [input] = await database.rows<{ time_zone: string | null; time_zones: string[] | null }>(
    'from target.imported_dataset',
  );
  const named = [...new Set([input?.time_zone, ...(input?.time_zones ?? [])])].filter(
    (zone) => typeof zone === 'string',
  );
  const known = named.filter((zone) => timeZone.parse(zone) !== undefined);
  const replaces = Boolean(given) && (named.length > known.length || (role === 'replaces' && named.length < 2));
  const unknown = named.find((zone) => !known.includes(zone));
  if (unknown !== undefined && (!given || known.length > 1))
    throw badInput(
      `The input has the unknown time zone "${unknown}".\n${given ? 'Correct it.' : 'Give one with --set timeZone=Europe/Oslo.'}`,
    );
  const told = (role === 'yields' && !replaces ? known[0] : undefined) ?? given ?? known[0];
  const guessed = told ? undefined : await zoneOfStops(database);
  await database.insert('target.import_zone', [
    { time_zone: told ?? guessed ?? '', replaces_own: replaces, is_by_position: guessed !== undefined },
  ]);
}
