import { readSchema, type Schema } from '../../base/table-definitions.js';
import type { InputFormat } from '../../formats/formats.js';
import type { SqlSteps } from '../../pipeline/sql-steps.js';
import type { Settings } from '../../settings/definitions.js';
import { sqlFor } from './stage.js';

type ImportSettings = Partial<Pick<Settings, 'codespace' | 'timeZone' | 'authorityUrl'>>;

export const importSchemas = (): Schema[] => ['schemas/import.sql', 'schemas/timetable.sql'].map(readSchema);

/** Fills the timetable tables from a timetable in the source store. */
export async function deriveTimetable(
  steps: SqlSteps,
  format: InputFormat,
  settings: ImportSettings = {},
): Promise<void> {
  await steps.database.insert('target.import_settings', [
    { codespace: settings.codespace, time_zone: settings.timeZone, authority_url: settings.authorityUrl },
  ]);
  await steps.fill(sqlFor(format));
}
