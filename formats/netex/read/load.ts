// The load stage for NeTEx: it streams the files of a delivery into the source tables, and then completes those.

import { defineSchema } from '../../../base/create-tables.js';
import { type Appender, type Database, sqlString } from '../../../base/database.js';
import { badInput } from '../../../base/failure.js';
import { xmlMembers } from '../../../base/files/bundle.js';
import type { Bundle, Member } from '../../../base/files/member.js';
import { readSchema, type TableDefinition } from '../../../base/table-definitions.js';
import { figure, listed } from '../../../base/wording.js';
import { isBlankXml } from '../../../base/xml/blank.js';
import { type NotCarried, storeNotCarried } from '../../not-carried.js';
import { tellObjectsApart } from '../../own-objects.js';
import type { Read, ReadWarning } from '../../reader.js';
import { mendReferences } from '../../references/mend.js';
import { SHARED_NAME } from '../write/file-names.js';
import { readFile } from './read-file.js';
import { REFERENCES } from './references.js';
import type { Row, RowSink } from './sink.js';
import { Versions } from './versions.js';

/** Positions that agree to about ten metres are the same. */
const POSITION = 'round(latitude, 4), round(longitude, 4)';

/** The quay of a stop point, by an assignment in its own file if there is one. */
const ASSIGNED_QUAY = `(
    select arg_min(quay_id, (assigned.file != objects.file, assigned.rowid))
    from source.netex_stop_assignments as assigned
    where stop_point_id = objects.id and journey_id is null and pattern_id is null)`;

/** Two files may each have an object with one id. It is the same object if these SQL expressions are equal. */
const SAME_IF = {
  'source.places.id': `if(is_national(id), null, (name, ${POSITION}))`,
  'source.netex_organisations.id': 'name',
  'source.netex_zones.id': 'name',
  'source.netex_notices.id': '(text, public_code)',
  'source.netex_groups.id': '(name, authority_id)',
  'source.netex_lines.id': '(name, public_code, mode, operator_id, authority_id)',
  'source.netex_stop_points.id': `(name, ${POSITION}, ${ASSIGNED_QUAY})`,
  'source.netex_links.id': '(from_id, to_id, points)',
};

/** Where they differ, the object of a shared file keeps the id. */
const SHARED_FIRST = `not regexp_matches(file, ${sqlString(SHARED_NAME.source)})`;

/**
 * `RowSink.once` lets equal things in a file, such as two equal validity conditions, share their rows.
 * It remembers this many of them. To forget one only costs a second row.
 */
const MOST_REMEMBERED = 10_000;

interface Loaded {
  rows: number;
  /** Whether some position does not say which of its numbers is the latitude. */
  hasLooseAxes: boolean;
  /** How many elements of each kind the reader had no use for. */
  notCarried: NotCarried;
}

async function loadFiles(
  members: Member[],
  database: Database,
  tables: TableDefinition[],
  versions: Versions,
  progress: (text: string) => void,
): Promise<Loaded> {
  const tablesByShortName = new Map<string, { columns: string[]; appender: Appender }>();
  for (const { name, columns } of tables)
    tablesByShortName.set(name.replace(/^source\.(netex_)?/, ''), {
      columns: columns.map((column) => column.name),
      appender: await database.appender(name),
    });

  const notCarried: NotCarried = new Map();
  let rows = 0;
  let rowId = 0;
  let hasLooseAxes = false;
  try {
    for (const [index, member] of members.entries()) {
      const report = (): void =>
        progress(`file ${figure(index + 1)} of ${figure(members.length)}, ${figure(rows)} rows`);
      report();
      const made = new Map<string, unknown>();
      const sink: RowSink = {
        add(table: string, row: Row): void {
          const target = tablesByShortName.get(table);
          target?.appender.append(
            target.columns.map((column) => (column === 'file' ? member.name : (row[column] ?? null))),
          );
          hasLooseAxes ||= row.axis_order !== undefined;
          if (++rows % 10_000 === 0) report();
        },
        nextRowId: () => ++rowId,
        once<Value>(content: string, make: () => Value): Value {
          if (made.size > MOST_REMEMBERED) made.clear();
          if (!made.has(content)) made.set(content, make());
          return made.get(content) as Value;
        },
      };
      await readFile(member, sink, notCarried, versions);
    }
  } finally {
    for (const { appender } of tablesByShortName.values()) appender.close();
  }
  return { rows, hasLooseAxes, notCarried };
}

function blankWarnings(names: string[]): ReadWarning[] {
  if (names.length === 0) return [];
  const message = `${listed(names)} ${names.length === 1 ? 'holds' : 'hold'} only an XML declaration, or nothing at all. The rest of the delivery is read.`;
  return [{ kind: 'empty_file', subject: names[0] as string, message }];
}

export async function load(bundle: Bundle, database: Database, progress: (text: string) => void): Promise<Read> {
  const schemas = ['schemas/netex.sql', 'schemas/timetable-source.sql'].map(readSchema);
  for (const schema of schemas) await defineSchema(database, schema);
  const members: Member[] = [];
  const blankNames: string[] = [];
  for (const member of xmlMembers(bundle)) {
    if (await isBlankXml(member)) blankNames.push(member.name);
    else members.push(member);
  }
  if (members.length === 0) throw badInput(`${bundle.path} holds no .xml file with any element.`);

  const tables = schemas.flatMap((schema) => schema.tables);
  const versions = new Versions();
  let loaded = await loadFiles(members, database, tables, versions, progress);
  await database.runFile('formats/netex/read/suffixed_ids.sql');
  // Only now is it known which objects come in several versions, and so need several ids. That is rare, and the
  // delivery is then read again.
  if (versions.count > 0) {
    await versions.makeSuffixes(database);
    const toReadAgain = tables.filter(({ name }) => name !== 'source.netex_suffixed_ids');
    await database.run(toReadAgain.map(({ name }) => `truncate ${name};`).join(''));
    loaded = await loadFiles(members, database, tables, versions, progress);
  }
  await storeNotCarried(database, loaded.notCarried);
  if (loaded.hasLooseAxes) await database.runFile('formats/netex/read/axis_order.sql');
  const mended = await mendReferences(database, REFERENCES);
  // Where files have different objects under one id, one keeps the id and the others get a suffix.
  if (members.length > 1)
    await tellObjectsApart(database, { tables, sameIf: SAME_IF, rank: SHARED_FIRST, markedBy: 'file' });
  await database.runFile('formats/netex/read/inherit.sql');
  await database.runFile('formats/netex/read/complete_assignments.sql');
  await database.runFile('formats/netex/read/passed_stops.sql');
  await database.runFile('formats/netex/read/line_copies.sql');
  const warnings = [...blankWarnings(blankNames), ...mended];
  return { rows: loaded.rows, files: members.map(({ name }) => name), isSynthetic: false, warnings };
}
