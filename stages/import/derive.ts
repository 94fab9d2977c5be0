import type { Database } from '../../base/database.js';
import { defineTables } from '../../base/table-definitions.js';
import { SqlSteps } from '../../pipeline/sql-steps.js';
import type { Settings } from '../../settings/definitions.js';

export type TimetableFormat = 'netex' | 'gtfs';

const FIRST_STEPS: Record<TimetableFormat, string[]> = { netex: [], gtfs: ['trip_runs'] };

/** Each format has a file for each of these, which puts its rows in one common form. */
const FORMAT_STEPS = [
  'imported_dataset',
  'imported_organisations',
  'imported_stops',
  'imported_calls',
  'imported_journeys',
  'imported_lines',
  'imported_dates',
];

const COMMON_STEPS = [
  'dataset',
  'left_out_journeys',
  'kept_journeys',
  'lines',
  'networks',
  'authorities',
  'journeys',
  'operators',
  'pattern_stops',
  'destinations',
  'stops',
  'patterns',
  'passing_times',
  'journey_day_types',
  'day_type_dates',
];

export type ImportSettings = Partial<Pick<Settings, 'codespace' | 'timeZone' | 'authorityUrl'>>;

/** Fills the timetable tables from a timetable in the source store. */
export async function deriveTimetable(
  database: Database,
  format: TimetableFormat,
  settings: ImportSettings = {},
  progress?: (text: string) => void,
): Promise<void> {
  for (const schema of ['import', 'patterns', 'journeys']) await defineTables(database, schema);
  await database.insert('target.import_settings', [
    { codespace: settings.codespace, time_zone: settings.timeZone, authority_url: settings.authorityUrl },
  ]);
  const steps = new SqlSteps(database, '.', progress);
  await steps.fill(
    ...[...FIRST_STEPS[format], ...FORMAT_STEPS].map((step) => `formats/${format}/import/${step}`),
    ...COMMON_STEPS.map((step) => `stages/import/${step}`),
  );
}
