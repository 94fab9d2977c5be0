// Every input and output format is listed here, and nowhere else. carried/columns.ts says what each output carries.
//
// A stage is stale, and runs again, when its code changes. Its code is each module that it imports, and each file whose
// whole path it names. Every stage imports this list. So the list names modules by URL, and puts paths together from
// parts. A format's code is then loaded only when it is used, and a change to it affects only the stages that use it.
import type { Database } from '../base/database.js';
import { isXmlName, withBundle, xmlMembers } from '../base/files/bundle.js';
import type { Bundle } from '../base/files/member.js';
import type { OutputFile } from '../base/files/zip-writer.js';
import { importModule } from '../base/modules.js';
import { isBlankXml } from '../base/xml/blank.js';
import type { Timetable } from '../timetable/timetable.js';
import { BORROWED_FILE } from './avinor/borrowed.js';
import type { Reader } from './reader.js';

export interface InputFormat {
  name: string;
  /** Its name in messages. */
  title: string;
  recognises(bundle: Bundle): Promise<boolean> | boolean;
  /** A module that is a `Reader`. */
  reader: URL;
  /** Decides which stages follow `load`. Once there is a timetable, its `dataset` table says whether it is flights. */
  holds: 'flights' | 'timetable';
  /** For a timetable, the SQL files that fill the `imported_` tables from its source tables, in order. */
  importSql: string[];
  /** The SQL files that run after the import, and count what it left out or had to assume. */
  accountSql?: string[];
  /** The SQL files that run once its stops and journeys are in the timetable, and may add to its transfers. */
  joiningSql?: string[];
  /** The schema of the working tables that only this format's import has. */
  importSchema?: string;
  /** A module that exports `AFTER`: the steps of its import that SQL cannot do, by the table that each follows. */
  importWork?: URL;
  /** A module that exports `REFERENCES`: the `ReferenceRules` of its source tables. */
  references?: URL;
  /** Finds the names of its source tables in the text of a fix, which is a user's SQL file that corrects the input. */
  tables?: RegExp;
  /** Tells which output format the input in the source store is, so that `diff` knows what it has no place for. */
  asOutputFormat?(database: Database): Promise<OutputFormatName> | OutputFormatName;
}

export interface OutputFormat {
  /** A module that exports `files`. */
  writer: URL;
  /** A module that is a `Vocabulary`. */
  vocabulary: URL;
  /** Makes any temporary tables of the writer that the format's conditions in carried/ read. */
  prepareLosses?(database: Database): Promise<void>;
}

/** The modes and submodes that an output format can tell apart. */
export type Vocabulary = Record<'modes' | 'submodes', string[]>;

const moduleAt = (path: string): URL => new URL(path, import.meta.url);

const importSchemaOf = (name: string): string => `schemas/${name}-import.sql`;

const importSqlOf = (folder: string, names: string[]): string[] =>
  names.map((name) => `formats/${folder}/import/${name}.sql`);

/** The first 60,000 bytes or so of an input's first XML file that is not blank. */
async function startOfXml(bundle: Bundle): Promise<string> {
  let start = '';
  for (const member of xmlMembers(bundle)) {
    if (await isBlankXml(member)) continue;
    for await (const chunk of member.bytes()) {
      // Without its zero bytes, UTF-16 reads as ASCII too.
      start += chunk.toString('latin1').replaceAll('\0', '');
      if (start.length > 60_000) break;
    }
    break;
  }
  return start;
}

/** The name of a file that lists the inputs of a merge. */
export const MERGE_LIST = /^merge-[0-9a-f]{12}\.json$/;

/**
 * Input that no other format recognises is taken for Avinor's. If it is not, this format's reader says what is wrong.
 */
export const DEFAULT_FORMAT: InputFormat = {
  name: 'avinor',
  title: "Avinor's flights",
  recognises: () => true,
  reader: moduleAt('avinor/load.js'),
  holds: 'flights',
  importSql: [],
  tables: /\b(scheduled|status)_rows\b/gi,
};

/** Several inputs, each of which has been made a timetable in a workspace of its own. */
export const MERGED_FORMAT: InputFormat = {
  name: 'merged',
  title: 'merged',
  recognises: ({ kind, members }) => kind === 'file' && MERGE_LIST.test(members[0]?.name ?? ''),
  reader: moduleAt('merged/load.js'),
  holds: 'timetable',
  importSchema: importSchemaOf('merged'),
  importSql: importSqlOf('merged', [
    'shared_stops',
    'input_journeys',
    'input_days',
    'twin_journeys',
    'duplicate_journeys',
    'duplicate_dates',
    'imported_organisations',
    'imported_stops',
    'imported_stop_places',
    'imported_zones',
    'imported_notices',
    'imported_dataset',
    'imported_journeys',
    'imported_calls',
    'imported_dates',
    'imported_lines',
    'imported_links',
    'imported_paths',
    'imported_dated_ids',
    'imported_transfers',
  ]),
  joiningSql: importSqlOf('merged', ['stop_inputs', 'given_changes', 'imported_transfers.given']),
  accountSql: importSqlOf('merged', [
    'meeting_places',
    'proposed_transfers',
    'import_losses.merged',
    'import_notes.merged',
  ]),
  importWork: moduleAt('merged/join-inputs.js'),
};

/** The first of these that recognises an input reads it. */
export const INPUT_FORMATS: readonly InputFormat[] = [
  MERGED_FORMAT,
  {
    name: 'gtfs',
    title: 'GTFS',
    recognises: ({ members }) => members.some(({ name }) => /(^|\/)(trips|stop_times)\.txt$/i.test(name)),
    reader: moduleAt('gtfs/load.js'),
    holds: 'timetable',
    tables: /\bgtfs_\w+/gi,
    importSchema: importSchemaOf('gtfs'),
    importSql: importSqlOf('gtfs', [
      'imported_organisations',
      'imported_stops',
      'imported_stop_places',
      'imported_zones',
      'imported_dataset',
      'feed_doubts',
      'flawed_trips',
      'trip_runs',
      'clock_wraps',
      'trip_paths',
      'trip_signs',
      'imported_calls',
      'imported_journeys',
      'imported_lines',
      'imported_dates',
      'imported_transfers',
    ]),
    accountSql: importSqlOf('gtfs', ['import_losses.gtfs', 'import_notes.gtfs']),
    importWork: moduleAt('gtfs/shapes/links.js'),
    references: moduleAt('gtfs/references.js'),
    asOutputFormat: () => 'gtfs',
  },
  {
    name: 'netex',
    title: 'NeTEx',
    recognises: async (bundle) => /<(\w+:)?PublicationDelivery\b/.test(await startOfXml(bundle)),
    reader: moduleAt('netex/read/load.js'),
    holds: 'timetable',
    tables: /\b(netex_\w+|places)\b/gi,
    importSchema: importSchemaOf('netex'),
    importSql: importSqlOf('netex', [
      'imported_organisations',
      'stop_placings',
      'imported_stops',
      'imported_stop_places',
      'imported_zones',
      'imported_notices',
      'imported_dataset',
      'validity_conditions',
      'assigned_spans',
      'assigned_dates',
      'validity_dates',
      'day_type_readings',
      'journey_sources',
      'netex_calendars',
      'unassigned_spans',
      'calendar_readings',
      'run_timings',
      'journey_starts',
      'validity_gaps',
      'stop_closures',
      'quay_rules',
      'quay_variants',
      'imported_dates',
      'journey_runs',
      'noticed_objects',
      'imported_calls',
      'doubted_objects',
      'doubted_objects.unread',
      'doubted_objects.closed',
      'journey_doubts',
      'journey_verdicts',
      'journey_blocks',
      'imported_journeys',
      'imported_lines',
      'imported_links',
      'imported_paths',
      'imported_dated_ids',
      'imported_transfers',
    ]),
    references: moduleAt('netex/read/references.js'),
    accountSql: importSqlOf('netex', ['import_losses.netex', 'import_notes.netex']),
    asOutputFormat: async (database) =>
      (await database.count('source.netex_files where is_epip')) > 0 ? 'epip' : 'netex',
  },
  DEFAULT_FORMAT,
];

export const OUTPUT_FORMATS = {
  netex: { writer: moduleAt('netex/write/delivery.js'), vocabulary: moduleAt('netex/vocabulary.js') },
  epip: { writer: moduleAt('netex/epip/delivery.js'), vocabulary: moduleAt('netex/vocabulary.js') },
  gtfs: {
    writer: moduleAt('gtfs/write/feed.js'),
    vocabulary: moduleAt('gtfs/vocabulary.js'),
    prepareLosses: (database: Database) => database.fillTemporary('formats/gtfs/write/stop_ids.sql'),
  },
} satisfies Record<string, OutputFormat>;

export type OutputFormatName = keyof typeof OUTPUT_FORMATS;

/** What `export` can write: the output formats, each as a zip, and two more for maps and databases. */
export const EXPORT_FORMATS = [...(Object.keys(OUTPUT_FORMATS) as OutputFormatName[]), 'geojson', 'postgres'] as const;

/** The format of the workspace's own delivery. */
export const DELIVERY_FORMAT: OutputFormatName = 'netex';

export const readerOf = ({ reader }: InputFormat): Promise<Reader> => importModule(reader);

export const writerOf = ({
  writer,
}: OutputFormat): Promise<{ files(timetable: Timetable): AsyncIterable<OutputFile> }> => importModule(writer);

export const vocabularyOf = ({ vocabulary }: OutputFormat): Promise<Vocabulary> => importModule(vocabulary);

export const formatNamed = (name?: string): InputFormat =>
  INPUT_FORMATS.find((format) => format.name === name) ?? DEFAULT_FORMAT;

/** Tells the formats apart by content. */
export const formatOf = (path: string): Promise<InputFormat> =>
  withBundle(path, async (bundle) => {
    for (const format of INPUT_FORMATS) if (await format.recognises(bundle)) return format;
    return DEFAULT_FORMAT;
  });

/** Whether a file in a folder can be part of an input: XML, a dump's borrowed.json, or a table of GTFS. */
export const isInputName = (name: string): boolean =>
  isXmlName(name) || name.endsWith(BORROWED_FILE) || /(^|\/)(?!readme|licen[cs]e|notes?\.)[a-z_]+\.txt$/i.test(name);
