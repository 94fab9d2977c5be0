import { isXmlName, withBundle, xmlMembers } from '../base/files/bundle.js';
import type { Bundle } from '../base/files/member.js';
import type { OutputFile } from '../base/files/zip-writer.js';
import type { Field } from '../timetable/compare/fields.js';
import type { Timetable } from '../timetable/timetable.js';
import { BORROWED_FILE } from './avinor/borrowed.js';
import type { Reader } from './reader.js';

// Every format is listed here, and nowhere else. A module is named by its address, and a file by a part of its path,
// so that each is loaded only when it is used, and counts only in the code of the stages that use it.

export interface InputFormat {
  name: string;
  title: string;
  recognises(bundle: Bundle): Promise<boolean> | boolean;
  /** A module that is a `Reader`. */
  reader: URL;
  /** Decides which stages follow `load`. */
  holds: 'flights' | 'timetable';
  /** For a timetable, the SQL files that put its rows in the form that `import` goes on from. */
  importSql: string[];
  /** Those that tell afterwards what became of them. */
  accountSql?: string[];
  /** The tables that they need besides. */
  importSchema?: string;
  /** A module whose `AFTER` has any work between them that SQL cannot do. */
  importWork?: URL;
  /** Finds the names of its source tables in a fix. */
  tables?: RegExp;
  /** What `diff` cannot compare, since the format has no place for it; `when` is a test of the source store. */
  lacks?: { fields: Field[]; when?: string };
  /** What `diff` can compare only with the same format. */
  holdsItsOwnWay?: Field[];
}

export interface OutputFormat {
  /** A module that exports `files`. */
  writer: URL;
  /** A test of the journeys that lose their own operator. */
  simplifies?: string;
  /** Queries of `what` and `total`: the things in the timetable that it has no place for. */
  losses: string[];
}

const at = (module: string): URL => new URL(module, import.meta.url);

const sqlAt = (...paths: string[]): string[] => paths.map((path) => `formats/${path}.sql`);
const importSchemaOf = (name: string): string => `schemas/${name}-import.sql`;
const sqlIn = (folder: string, tables: string): string[] =>
  tables.split(/\s+/).map((table) => `formats/${folder}/import/${table}.sql`);

async function startOfXml(bundle: Bundle): Promise<string> {
  let start = '';
  for await (const chunk of xmlMembers(bundle)[0]?.bytes() ?? []) {
    // Without its zero bytes, UTF-16 reads as ASCII too.
    start += chunk.toString('latin1').replaceAll('\0', '');
    if (start.length > 60_000) break;
  }
  return start;
}

/** The name of a file that lists the inputs of a merge. */
export const MERGE_LIST = /^merge-[0-9a-f]{12}\.json$/;

/** It takes whatever no other format does, and its reader says what is wrong with that. */
export const DEFAULT_FORMAT: InputFormat = {
  name: 'avinor',
  title: "Avinor's flights",
  recognises: () => true,
  reader: at('avinor/load.js'),
  holds: 'flights',
  importSql: [],
  tables: /\b(scheduled|status)_rows\b/gi,
};

/** Several inputs, each of which has been made a timetable in a workspace of its own. */
export const MERGED_FORMAT: InputFormat = {
  name: 'merged',
  title: 'merged',
  recognises: ({ kind, members }) => kind === 'file' && MERGE_LIST.test(members[0]?.name ?? ''),
  reader: at('merged/load.js'),
  holds: 'timetable',
  importSchema: importSchemaOf('merged'),
  importSql: sqlIn(
    'merged',
    `shared_stops imported_organisations imported_stops imported_stop_places imported_zones imported_notices imported_dataset imported_journeys
    imported_calls imported_dates imported_lines imported_links imported_paths imported_dated_ids imported_transfers`,
  ),
  accountSql: sqlIn('merged', 'import_losses.merged'),
};

/** In the order that they are tried. */
export const INPUT_FORMATS: readonly InputFormat[] = [
  MERGED_FORMAT,
  {
    name: 'gtfs',
    title: 'GTFS',
    recognises: ({ members }) => members.some(({ name }) => /(^|\/)(trips|stop_times)\.txt$/i.test(name)),
    reader: at('gtfs/load.js'),
    holds: 'timetable',
    tables: /\bgtfs_\w+/gi,
    importSchema: importSchemaOf('gtfs'),
    importSql: sqlIn(
      'gtfs',
      `imported_organisations imported_stops imported_stop_places imported_zones imported_dataset flawed_trips trip_runs clock_wraps trip_paths
      trip_signs imported_calls imported_journeys imported_lines imported_dates imported_transfers`,
    ),
    accountSql: sqlIn('gtfs', 'import_losses.gtfs import_notes.gtfs'),
    importWork: at('gtfs/shapes/links.js'),
    lacks: {
      fields: [
        'quay',
        'vias',
        'journey name',
        'route name',
        'network',
        'authority',
        'legal name',
        'company number',
        'notices',
        'private code',
        'key values',
        'journey description',
      ],
    },
    holdsItsOwnWay: ['submode', 'station', 'station name', 'web address', 'transfer terms', 'path'],
  },
  {
    name: 'netex',
    title: 'NeTEx',
    recognises: async (bundle) => /<(\w+:)?PublicationDelivery\b/.test(await startOfXml(bundle)),
    reader: at('netex/read/load.js'),
    holds: 'timetable',
    tables: /\b(netex_\w+|places)\b/gi,
    importSchema: importSchemaOf('netex'),
    importSql: sqlIn(
      'netex',
      `imported_organisations imported_stops imported_stop_places imported_zones imported_notices imported_dataset validity_conditions assigned_spans
      assigned_dates validity_dates day_type_readings journey_sources netex_calendars unassigned_spans calendar_readings imported_dates run_timings
      journey_runs noticed_objects imported_calls journey_verdicts journey_blocks imported_journeys imported_lines imported_links imported_paths
      imported_dated_ids imported_transfers`,
    ),
    accountSql: sqlIn('netex', 'import_losses.netex import_notes.netex'),
    lacks: {
      fields: [
        'journey name',
        'network',
        'block',
        'private code',
        'journey description',
        'journey wheelchair access',
        'transfers',
        'transfer terms',
      ],
      when: 'exists (from source.netex_files where is_epip)',
    },
  },
  DEFAULT_FORMAT,
];

export const OUTPUT_FORMATS = {
  netex: {
    writer: at('netex/write/delivery.js'),
    losses: sqlAt('netex/submode_losses', 'netex/write/losses'),
  },
  epip: {
    writer: at('netex/epip/delivery.js'),
    losses: sqlAt('netex/submode_losses', 'netex/epip/losses'),
  },
  gtfs: {
    writer: at('gtfs/write/feed.js'),
    simplifies: 'operator_id is not null',
    losses: sqlAt('gtfs/write/losses'),
  },
} satisfies Record<string, OutputFormat>;

export type OutputFormatName = keyof typeof OUTPUT_FORMATS;

/** Those, which are zips, and two for other tools than journey planners. */
export const EXPORT_FORMATS = [...(Object.keys(OUTPUT_FORMATS) as OutputFormatName[]), 'geojson', 'postgres'] as const;

/** The format of the workspace's own delivery. */
export const DELIVERY_FORMAT: OutputFormat = OUTPUT_FORMATS.netex;

export const readerOf = ({ reader }: InputFormat): Promise<Reader> => import(reader.href);

export const writerOf = ({
  writer,
}: OutputFormat): Promise<{ files(timetable: Timetable): AsyncIterable<OutputFile> }> => import(writer.href);

export const formatNamed = (name?: string): InputFormat =>
  INPUT_FORMATS.find((format) => format.name === name) ?? DEFAULT_FORMAT;

/** Tells the formats apart by content. */
export const formatOf = (path: string): Promise<InputFormat> =>
  withBundle(path, async (bundle) => {
    for (const format of INPUT_FORMATS) if (await format.recognises(bundle)) return format;
    return DEFAULT_FORMAT;
  });

/** The files of a folder that can be part of an input. */
export const isInputName = (name: string): boolean =>
  isXmlName(name) || name.endsWith(BORROWED_FILE) || /(^|\/)(?!readme|licen[cs]e|notes?\.)[a-z_]+\.txt$/i.test(name);
