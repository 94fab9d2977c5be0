// The reader of a merge. Its input is a list of finished timetables, which stages/merge.ts has written.

import { defineSchema } from '../../base/create-tables.js';
import type { Database } from '../../base/database.js';
import { badInput } from '../../base/failure.js';
import { readWhole } from '../../base/files/bundle.js';
import type { Bundle, Member } from '../../base/files/member.js';
import { readSchema, withoutStore } from '../../base/table-definitions.js';
import { attachStore } from '../../pipeline/stores.js';
import { tellObjectsApart } from '../own-objects.js';
import type { MergedInput, Read } from '../reader.js';
import { copyOf, mergedTables } from './tables.js';

/** What a merge's list has of each input. */
export interface ListedInput extends MergedInput {
  /** The path of its target store, the database file that holds its timetable. */
  store: string;
  /** The digest of that store, so that the list changes whenever the input's timetable does. */
  digest: string;
  /** How many rows were read from the input. */
  rows: number;
  /** What the input had and its timetable has no place for, with the count of each kind. */
  notCarried: Record<string, number>;
}

export interface MergeList {
  inputs: ListedInput[];
  warnings: Read['warnings'];
}

/**
 * An id from the national stop register means the same in every input.
 * Any other means the same only where `content` is the same too.
 */
const unlessNational = (id: string, content: string): string => `if(is_national(${id}), null, (${content}))`;

/** What must agree for two inputs to mean the same thing by one id. Lines, journeys and the rest are never shared. */
const SAME_IF = {
  'source.merged_stops.quay_id': unlessNational('quay_id', 'name, round(latitude, 3), round(longitude, 3)'),
  'source.merged_stops.stop_place_id': unlessNational(
    'stop_place_id',
    'stop_place_name, round(latitude, 1), round(longitude, 1)',
  ),
  'source.merged_stops.id': 'quay_id',
  'source.merged_authorities.id': 'name',
  'source.merged_operators.id': 'name',
  'source.merged_networks.id': '(name, authority_id)',
  'source.merged_zones.id': 'name',
  'source.merged_notices.id': '(text, public_code)',
};

// SQL about the input that a row is from. tellObjectsApart reads that row as `objects`.
const INPUT_POSITION = '(select position from source.merged_inputs as inputs where inputs.file = objects.file)';
const INPUT_IS_FLIGHTS = '(select is_flights from source.merged_dataset as inputs where inputs.file = objects.file)';

async function copyInput(database: Database, { name, store }: ListedInput): Promise<void> {
  const copies = readSchema('schemas/timetable.sql').tables.map(
    (table) =>
      `insert into ${copyOf(table.name)} by name select *, $input as file from part.${withoutStore(table.name)};`,
  );
  await attachStore(database, 'part', store);
  try {
    await database.run(copies.join('\n'), { input: name });
    const isImported = (await database.count('part.dataset where not is_flights')) > 0;
    if (isImported) await database.runFile('formats/merged/copy_origins.sql', { input: name });
  } finally {
    await database.run('detach part');
  }
}

/** Copies the timetables that a list names into the source store, and tells apart what has one id in several. */
export async function load(bundle: Bundle, database: Database, progress: (text: string) => void): Promise<Read> {
  const list = await readWhole(bundle.members[0] as Member);
  const { inputs, warnings }: MergeList = JSON.parse(list.toString());
  await defineSchema(database, readSchema('schemas/timetable-source.sql'));
  await defineSchema(database, readSchema('schemas/merged.sql'));
  await database.insert(
    'source.merged_inputs',
    inputs.map(({ name, format }, index) => ({ position: index + 1, file: name, format })),
  );
  for (const input of inputs) {
    progress(input.name);
    await copyInput(database, input);
  }
  const [unclearQuay] = await database.rowsOf('formats/merged/unclear_quays.sql');
  if (unclearQuay) throw badInput(unclearQuay.message);
  // Where inputs use one id for different things, the first by `rank` keeps it. The others get a suffix that is a hash
  // of `markedBy`.
  await tellObjectsApart(database, {
    tables: mergedTables(),
    sameIf: SAME_IF,
    // Flights keep their ids wherever they stand among the inputs, since real-time data about them uses those ids.
    rank: `(not ${INPUT_IS_FLIGHTS}, ${INPUT_POSITION})`,
    // The input's name would not do, because a download may have a new name each night.
    markedBy: INPUT_POSITION,
  });
  await database.insert(
    'source.not_carried',
    inputs.flatMap(({ notCarried }) => Object.entries(notCarried).map(([what, total]) => ({ what, total }))),
  );
  return {
    rows: inputs.reduce((total, { rows }) => total + rows, 0),
    files: inputs.map(({ name }) => name),
    alsoRead: bundle.members.map(({ name }) => name),
    isSynthetic: (await database.count('source.merged_dataset where is_synthetic')) > 0,
    warnings,
    inputs: inputs.map(({ name, format, work, datedJourneys }) => ({ name, format, work, datedJourneys })),
  };
}
