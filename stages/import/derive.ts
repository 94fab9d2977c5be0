import { readSchema, type Schema } from '../../base/table-definitions.js';
import type { InputFormat } from '../../formats/formats.js';
import type { SqlSteps, WorkAfter } from '../../pipeline/sql-steps.js';
import type { Settings } from '../../settings/definitions.js';
import { sqlFor } from './stage.js';
import { settleTimeZone, type ZoneSetting } from './time-zone.js';

type ImportSettings = Partial<Pick<Settings, 'codespace' | 'timeZone' | 'authorityUrl'> & { input: string }>;

export const importSchemas = ({ importSchema }: InputFormat): Schema[] =>
  ['schemas/import.sql', importSchema ?? [], 'schemas/timetable.sql'].flat().map(readSchema);

/** Fills the timetable tables from a timetable in the source store. */
export async function deriveTimetable(
  steps: SqlSteps,
  format: InputFormat,
  settings: ImportSettings = {},
  zoneSetting: ZoneSetting = 'replaces',
): Promise<void> {
  await steps.database.insert('target.import_settings', [
    {
      codespace: settings.codespace,
      time_zone: settings.timeZone,
      authority_url: settings.authorityUrl,
      input: settings.input,
    },
  ]);
  const { AFTER }: { AFTER?: WorkAfter } = format.importWork ? await import(format.importWork.href) : {};
  await steps.fill(sqlFor(format), {
    ...AFTER,
    'target.imported_dataset': (database) => settleTimeZone(database, settings.timeZone, zoneSetting),
  });
}
