// Chooses the one time zone of an imported timetable.
import type { Database } from '../../base/database.js';
import { badInput } from '../../base/failure.js';
import type { Point } from '../../base/geography.js';
import { groupBy } from '../../base/grouping.js';
import { clockOf } from '../../base/zone-clocks.js';
import { zoneAt, zonesNear } from '../../base/zone-map.js';
import { timeZone } from '../../settings/kinds.js';

/**
 * What the setting timeZone does with an input that names a zone of its own:
 * - `override`: the input's times are read as times in the setting's zone. An input that names several zones cannot be
 *   read that way, and is converted instead.
 * - `convertTo`: the input's times are read in its own zones, and moved into the setting's. A merge does this.
 * - `fallback`: the setting is used only if the input names no zone that exists. Each input of a merge does this.
 */
export type ZoneSettingRole = 'override' | 'convertTo' | 'fallback';

/** The commonest zone of the areas that have stops. Nothing if any lies in or near a zone with another clock. */
async function zoneOfStops(database: Database): Promise<string | undefined> {
  const areas = await database.rowsOf('stages/import/stop_areas.sql');
  if (areas.length === 0) return undefined;
  const points = areas.map(({ latitude, longitude }): Point => [latitude, longitude]);
  const nearbyZones = new Set(points.flatMap(zonesNear));
  const clocks = new Set([...nearbyZones].map((zone) => clockOf(zone)?.join()));
  if (clocks.size !== 1) return undefined;

  const zones = points.flatMap((point) => zoneAt(point) ?? []);
  const [commonest] = [...groupBy(zones, (zone) => zone).values()].sort((a, b) => b.length - a.length);
  return commonest?.[0];
}

/** Each zone that the input names, its main one first. */
async function zonesNamedByInput(database: Database): Promise<string[]> {
  const [input] = await database.tableRows('target.imported_dataset');
  const zones = [input?.time_zone, ...(input?.time_zones ?? [])].filter((zone) => typeof zone === 'string');
  return [...new Set(zones)];
}

/**
 * Chooses the zone from the setting, the input or where the stops lie, and stores it in the one-row table import_zone.
 * Its `replaces_own` says that the input's times are read in that zone, whatever zone the input names.
 */
export async function settleTimeZone(
  database: Database,
  setting: string | null | undefined,
  role: ZoneSettingRole,
): Promise<void> {
  const named = await zonesNamedByInput(database);
  const known = named.filter((zone) => timeZone.parse(zone) !== undefined);
  const unknown = named.find((zone) => !known.includes(zone));
  // The setting can stand in for a misspelt zone, but not if the input's journeys are in several real zones.
  if (unknown !== undefined && (!setting || known.length > 1)) {
    const advice = setting ? 'Correct it in the input.' : 'Give one with --set timeZone=Europe/Oslo.';
    throw badInput(`The input has the unknown time zone "${unknown}".\n${advice}`);
  }

  const overrides = Boolean(setting) && (unknown !== undefined || (role === 'override' && named.length < 2));
  const prefersOwn = role === 'fallback' && !overrides;
  const stated = prefersOwn ? (known[0] ?? setting) : (setting ?? known[0]);
  const byPosition = stated ? undefined : await zoneOfStops(database);
  await database.insert('target.import_zone', [
    { time_zone: stated ?? byPosition ?? '', replaces_own: overrides, is_by_position: byPosition !== undefined },
  ]);
}
