import { isXmlName, withBundle, xmlMembers } from '../base/files/bundle.js';
import type { Bundle } from '../base/files/member.js';
import type { OutputFile } from '../base/files/zip-writer.js';
import type { Field } from '../timetable/compare/fields.js';
import type { Timetable } from '../timetable/timetable.js';
import { BORROWED_FILE } from './avinor/borrowed.js';
import type { Reader } from './reader.js';

// Every format is listed here, and nowhere else. A module is named by its address, and not imported,
// so that it is loaded only when it is used, and counts only in the code of the stages that use it.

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
  /** What `diff` cannot compare, since the format has no place for it; `when` is a test of the source store. */
  lacks?: { fields: Field[]; when?: string };
  /** What `diff` can compare only with the same format. */
  holdsItsOwnWay?: Field[];
}

export interface OutputFormat {
  /** A module that exports `files`. */
  writer: URL;
  /** A test of the journeys that lose their own mode or operator. */
  simplifies?: string;
}

const at = (module: string): URL => new URL(module, import.meta.url);

const importSql = (folder: string, ...first: string[]): string[] =>
  [
    ...first,
    ...['dataset', 'organisations', 'stops', 'calls', 'journeys', 'lines', 'dates'].map((name) => `imported_${name}`),
  ].map((table) => `formats/${folder}/import/${table}.sql`);

async function startOfXml(bundle: Bundle): Promise<string> {
  let start = '';
  for await (const chunk of xmlMembers(bundle)[0]?.bytes() ?? []) {
    // Without its zero bytes, UTF-16 reads as ASCII too.
    start += chunk.toString('latin1').replaceAll('\0', '');
    if (start.length > 60_000) break;
  }
  return start;
}

/** It takes whatever no other format does, and its reader says what is wrong with that. */
export const DEFAULT_FORMAT: InputFormat = {
  name: 'avinor',
  title: "Avinor's flights",
  recognises: () => true,
  reader: at('avinor/load.js'),
  holds: 'flights',
  importSql: [],
};

/** In the order that they are tried. */
export const INPUT_FORMATS: readonly InputFormat[] = [
  {
    name: 'gtfs',
    title: 'GTFS',
    recognises: ({ members }) => members.some(({ name }) => /(^|\/)(trips|stop_times)\.txt$/i.test(name)),
    reader: at('gtfs/load.js'),
    holds: 'timetable',
    importSql: importSql('gtfs', 'trip_runs'),
    lacks: {
      fields: ['quay', 'vias', 'journey name', 'route name', 'network', 'authority', 'legal name', 'company number'],
    },
    holdsItsOwnWay: ['submode', 'station', 'station name', 'web address'],
  },
  {
    name: 'netex',
    title: 'NeTEx',
    recognises: async (bundle) => /<(\w+:)?PublicationDelivery\b/.test(await startOfXml(bundle)),
    reader: at('netex/read/load.js'),
    holds: 'timetable',
    importSql: importSql('netex'),
    lacks: { fields: ['journey name', 'network'], when: 'exists (from source.netex_files where is_epip)' },
  },
  DEFAULT_FORMAT,
];

export const OUTPUT_FORMATS = {
  netex: { writer: at('netex/write/delivery.js') },
  epip: { writer: at('netex/epip/delivery.js') },
  gtfs: { writer: at('gtfs/write/feed.js'), simplifies: 'mode is not null or operator_id is not null' },
} satisfies Record<string, OutputFormat>;

export type OutputFormatName = keyof typeof OUTPUT_FORMATS;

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
