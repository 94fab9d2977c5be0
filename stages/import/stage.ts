import type { InputFormat } from '../../formats/formats.js';
import { defineStage, type Stage, type StageRecords } from '../../pipeline/stage.js';
import { FILES } from '../../pipeline/workspace.js';
import type { DateFacts } from '../../timetable/facts.js';
import { fixDigests } from '../fixes/files.js';

export interface ImportFacts extends DateFacts {
  lines: number;
  /** Journeys, by reason. */
  leftOut: Record<string, number>;
  notCarried: Record<string, number>;
  /** The rows that each fix changed, deleted or added. */
  fixes?: { fix: string; rows: number }[];
}

const COMMON_SQL =
  `dataset stop_quays shifted_dates imported_dates.shifted left_out_journeys kept_journeys lines networks authorities journeys
  operators pattern_stops destinations stops stop_places zones notices blocks links patterns passing_times journey_day_types day_type_dates
  dated_journey_ids transfer_ends transfers`
    .split(/\s+/)
    .map((table) => `stages/import/${table}.sql`);

const ACCOUNT_SQL = ['proposed_quays', 'import_losses', 'import_notes'].map((table) => `stages/import/${table}.sql`);

/** The format's own files put its rows in one common form, from which the rest derive the timetable. */
export const sqlFor = (format: InputFormat): string[] => [
  ...format.importSql,
  ...COMMON_SQL,
  ...ACCOUNT_SQL,
  ...(format.accountSql ?? []),
];

/** For input that is a timetable already, in place of the four stages that make one from flights. `isPart` is set for one input of a merge. */
export const importStage = (format: InputFormat, isPart = false): Stage<ImportFacts> =>
  defineStage(
    {
      name: 'import',
      work: new URL('import.js', import.meta.url),
      alsoRuns: format.importWork && [format.importWork],
      alsoReads: [format.importSchema ?? []].flat(),
      sql: sqlFor(format),
      outputs: [FILES.target],
      settings: ['codespace', 'timeZone', 'authorityUrl', 'maxUnusable', 'fixes'],
      inputs: ({ settings }) => (settings.fixes?.length ? fixDigests(settings) : {}),
      counts: ['journey', 'journey'],
    },
    format,
    isPart,
  );

export const importFacts = (records: StageRecords): ImportFacts | undefined =>
  records.import?.facts as ImportFacts | undefined;
