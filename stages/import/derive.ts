// Runs the SQL that turns GTFS, NeTEx or a merge into the timetable's tables. Each format's own SQL first puts its rows
// in the common imported_ tables, and the same SQL then serves all formats.

import { importModule } from '../../base/modules.js';
import type { InputFormat } from '../../formats/formats.js';
import { storeUnknownReferences } from '../../formats/references/find.js';
import type { ReferenceRules } from '../../formats/references/rules.js';
import type { SqlSteps, WorkAfter } from '../../pipeline/sql-steps.js';
import type { Settings } from '../../settings/definitions.js';
import { DEFAULT_WALK_METRES, LONGEST_WALK_METRES } from '../../settings/walks.js';
import type { Terms } from '../../timetable/travel/terms.js';
import { sqlFor } from './stage.js';
import { settleTimeZone, type ZoneSettingRole } from './time-zone.js';

interface ImportSettings extends Partial<Pick<Settings, 'codespace' | 'timeZone' | 'authorityUrl'>> {
  /** The input's name, if it is one input of a merge. */
  input?: string;
  /** Set for a merge itself. */
  merge?: Terms & { dropsDuplicates: boolean };
}

/** What a format does in TypeScript between its SQL files, such as to cut GTFS's shapes. */
async function workOf({ importWork }: InputFormat): Promise<WorkAfter> {
  return importWork ? (await importModule<{ AFTER: WorkAfter }>(importWork)).AFTER : {};
}

/**
 * Fills the timetable tables from a timetable in the source store. `zoneRole` says what the setting timeZone does if
 * the input names a zone of its own.
 */
export async function deriveTimetable(
  steps: SqlSteps,
  format: InputFormat,
  settings: ImportSettings = {},
  zoneRole: ZoneSettingRole = 'override',
): Promise<void> {
  await steps.database.insert('target.import_settings', [
    {
      codespace: settings.codespace,
      time_zone: settings.timeZone,
      authority_url: settings.authorityUrl,
      input: settings.input,
      drops_duplicates: settings.merge?.dropsDuplicates,
      max_walk_metres: settings.merge?.maxWalkMetres,
      change_seconds: settings.merge?.changeTimes.other,
      flight_change_seconds: settings.merge?.changeTimes.flight,
      default_walk_metres: DEFAULT_WALK_METRES,
      longest_walk_metres: LONGEST_WALK_METRES,
    },
  ]);
  if (format.references) {
    const { REFERENCES } = await importModule<{ REFERENCES: ReferenceRules }>(format.references);
    await storeUnknownReferences(steps.database, REFERENCES);
  }
  await steps.fill(sqlFor(format), {
    ...(await workOf(format)),
    // This runs as soon as that table is filled, since the later files need the time zone.
    'target.imported_dataset': (database) => settleTimeZone(database, settings.timeZone, zoneRole),
  });
}
