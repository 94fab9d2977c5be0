import { type Database, sqlString } from '../../base/database.js';
import { badInput } from '../../base/failure.js';
import { readWhole } from '../../base/files/bundle.js';
import type { Bundle, Member } from '../../base/files/member.js';
import { defineSchema, readSchema } from '../../base/table-definitions.js';
import { tellObjectsApart } from '../own-objects.js';
import type { MergedInput, Read } from '../reader.js';
import { copyOf, mergedTables } from './tables.js';

/** What a merge's list has of each input. */
export interface ListedInput extends MergedInput {
  /** The path and the digest of its target store. */
  store: string;
  digest: string;
  rows: number;
  notCarried: Record<string, number>;
}

export interface MergeList {
  inputs: ListedInput[];
  warnings: Read['warnings'];
}

const NEAR = 'round(latitude, 3), round(longitude, 3)';
const SAME_IF = {
  'source.merged_stops.quay_id': `if(is_national(quay_id), null, (name, ${NEAR}))`,
  'source.merged_stops.stop_place_id': `if(is_national(stop_place_id), null, (stop_place_name, round(latitude, 1), round(longitude, 1)))`,
  'source.merged_stops.id': 'quay_id',
  'source.merged_authorities.id': 'name',
  'source.merged_operators.id': 'name',
  'source.merged_networks.id': '(name, authority_id)',
  'source.merged_zones.id': 'name',
  'source.merged_notices.id': '(text, public_code)',
};

/** Where each journey of an input that was a timetable stood, and why any was left out. */
const ORIGINS = `
  select kept.id as journey_id, coalesce(source_id, journeys.id) as source_id, line_id, public_code, journeys.place, reason, left_out.detail
  from part.imported_journeys as journeys
  left join (select journey_key, id from part.kept_journeys) as kept using (journey_key)
  left join (select journey_key, reason, detail from part.left_out_journeys) as left_out using (journey_key)
  order by journey_key, journey_id`;

async function copyInput(database: Database, { name, store, format }: ListedInput): Promise<void> {
  const copy = (table: string, rows: string): string =>
    `insert into ${table} by name select *, ${sqlString(name)} as file from ${rows};`;
  const tables = readSchema('schemas/timetable.sql').tables.map((table) =>
    copy(copyOf(table.name), table.name.replace('target', 'part')),
  );
  await database.run(`attach ${sqlString(store)} as part (type duckdb, read_only)`);
  try {
    await database.run(tables.join('\n'));
    if (format !== 'avinor') await database.run(copy('source.merged_origins', `(${ORIGINS})`));
  } finally {
    await database.run('detach part');
  }
}

const UNCLEAR_QUAYS = `
  select concat(place, ': ', string_agg(distinct file, ' and ' order by file), ' have different stops with the id ', stop_id, '. Name the one that is meant in a column "input".')
  from source.given_quays join source.merged_stops on source_id = stop_id
  where input is null group by place, stop_id having count(distinct (name, latitude, longitude)) > 1 and count(distinct file) > 1
  union all
  select concat(place, ': there is no input ', input, '. They are ', (select string_agg(file, ', ' order by position) from source.merged_inputs), '.')
  from source.given_quays where input not in (select file from source.merged_inputs)
  order by all limit 1`;

async function refuseUnclearQuays(database: Database): Promise<void> {
  const [fault] = await database.texts(UNCLEAR_QUAYS);
  if (fault) throw badInput(fault);
}

/** Copies the timetables that a list names into the source store, and tells apart what has one id in several. */
export async function load(bundle: Bundle, database: Database, progress: (text: string) => void): Promise<Read> {
  const { inputs, warnings }: MergeList = JSON.parse((await readWhole(bundle.members[0] as Member)).toString());
  const tables = mergedTables();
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
  await refuseUnclearQuays(database);
  await tellObjectsApart(database, {
    tables,
    sameIf: SAME_IF,
    rank: '(select position from source.merged_inputs as inputs where inputs.file = objects.file)',
    // A download may have a new name each night.
    markedBy: 'rank',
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
