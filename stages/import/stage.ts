// Describes the import stage to the pipeline, and import.ts does its work. The stage makes the timetable from GTFS,
// NeTEx or a merge. Each SQL file fills the table that it is named after.
import { readSchema, type Schema } from '../../base/table-definitions.js';
import { type InputFormat, MERGED_FORMAT } from '../../formats/formats.js';
import type { MergeFacts } from '../../formats/merged/account/account.js';
import { defineStage, type Stage, type StageReports } from '../../pipeline/stage.js';
import { FILES } from '../../pipeline/workspace.js';
import { TIMETABLE_TESTS } from '../../timetable/checks.js';
import type { DateFacts } from '../../timetable/facts.js';
import { TERM_SETTINGS } from '../../timetable/travel/terms.js';
import { fixDigests } from '../fixes/files.js';

export interface ImportFacts extends DateFacts {
  lines: number;
  /** The start of the ids that the import makes. Records of earlier releases lack it. */
  codespace?: string;
  /** How many journeys were left out, by reason. */
  leftOut: Record<string, number>;
  /** How many other things of the input are not in the timetable, by kind. */
  notCarried: Record<string, number>;
  /** The rows that each fix changed, deleted or added. */
  fixes?: { fix: string; rows: number }[];
  /** For a merge, whether its inputs connect. */
  merge?: MergeFacts;
}

const fileOf = (table: string): string => `stages/import/${table}.sql`;

/** The files that derive the timetable from the imported_ tables, in the order that they run. */
const COMMON_SQL = [
  'dataset',
  'taken_ids',
  'stop_quays',
  'shifted_dates',
  'imported_dates.shifted',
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
  'stop_places',
  'zones',
  'notices',
  'blocks',
  'links',
  'patterns',
  'passing_times',
  'journey_day_types',
  'day_type_dates',
  'dated_journey_ids',
].map(fileOf);

const TRANSFER_SQL = ['possible_ends', 'transfer_ends', 'run_changes', 'transfers'].map(fileOf);

/** The files that then tell what became of the input. */
const ACCOUNT_SQL = ['proposed_quays', 'import_losses', 'import_notes'].map(fileOf);

/** All SQL files of a format's import, in order. The format's own come first, and fill the imported_ tables. */
export const sqlFor = (format: InputFormat): string[] => [
  ...format.importSql,
  ...COMMON_SQL,
  ...(format.joiningSql ?? []),
  ...TRANSFER_SQL,
  ...ACCOUNT_SQL,
  ...(format.accountSql ?? []),
];

/** The tables that the import of a format fills: the common working tables, the format's own, and the timetable. */
export function importSchemas({ importSchema }: InputFormat): Schema[] {
  const ofFormat = importSchema ? [importSchema] : [];
  return ['schemas/import.sql', ...ofFormat, 'schemas/timetable.sql'].map(readSchema);
}

const MERGE_SETTINGS = ['duplicateJourneys', ...TERM_SETTINGS] as const;

/** The stage for an input that is a timetable already. It takes the place of the four that make one from flights. */
export const importStage = (format: InputFormat, isMergeInput = false): Stage<ImportFacts> =>
  defineStage(
    {
      name: 'import',
      work: new URL('import.js', import.meta.url),
      alsoRuns: [format.importWork ?? [], format.references ?? []].flat(),
      alsoReads: [format.importSchema ?? []].flat(),
      schemas: () => importSchemas(format),
      sql: sqlFor(format),
      tests: TIMETABLE_TESTS,
      // A fix may read any table of the source.
      reads: (name) => name.startsWith('source.'),
      outputs: [FILES.target],
      settings: [
        'codespace',
        'timeZone',
        'authorityUrl',
        'maxUnusable',
        'fixes',
        ...(format === MERGED_FORMAT ? MERGE_SETTINGS : []),
      ],
      inputs: ({ settings }) => (settings.fixes?.length ? fixDigests(settings) : {}),
      counts: ['journey', 'journey'],
    },
    format,
    isMergeInput,
  );

export const importFacts = (records: StageReports): ImportFacts | undefined =>
  records.import?.facts as ImportFacts | undefined;
