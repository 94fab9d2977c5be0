import type { InputFormat } from '../../formats/formats.js';
import { defineStage, type Stage, type StageRecords } from '../../pipeline/stage.js';
import { FILES } from '../../pipeline/workspace.js';
import type { DateFacts } from '../../timetable/facts.js';

export interface ImportFacts extends DateFacts {
  lines: number;
  /** Journeys, by reason. */
  leftOut: Record<string, number>;
  notCarried: Record<string, number>;
}

const COMMON_SQL = [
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
].map((table) => `stages/import/${table}.sql`);

/** The format's own files put its rows in one common form, from which the rest derive the timetable. */
export const sqlFor = (format: InputFormat): string[] => [...format.importSql, ...COMMON_SQL];

/** For input that is a timetable already, in place of the four stages that make one from flights. */
export const importStage = (format: InputFormat): Stage<ImportFacts> =>
  defineStage(
    {
      name: 'import',
      work: new URL('import.js', import.meta.url),
      sql: sqlFor(format),
      outputs: [FILES.target],
      settings: ['codespace', 'timeZone', 'authorityUrl'],
      counts: ['journey', 'journey'],
    },
    format,
  );

export const importFacts = (records: StageRecords): ImportFacts | undefined =>
  records.import?.facts as ImportFacts | undefined;
