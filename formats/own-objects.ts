// Two files of a delivery, or two inputs of a merge, may use one id for different things, such as two stops that are
// both X:Quay:1. The first file then keeps the id. In the others it becomes X:Quay:1-in-HASH, and so do their
// references to it. The SQL is made from the references that the tables declare.
import type { Database } from '../base/database.js';
import type { Reference, TableDefinition } from '../base/table-definitions.js';

/** Tables whose rows each have a `file`, and whose references are resolved within their own file first. */
export interface Namesakes {
  tables: TableDefinition[];
  /**
   * For a column of ids such as `source.places.id`, SQL for what must be equal for two objects with one id to be the
   * same. It reads the row as `objects`. A column comes after those that its SQL depends on.
   * Objects whose column is not listed are never the same in two files.
   */
  sameIf: Record<string, string>;
  /** SQL by which the files are in order. The first keeps the id. */
  rank: string;
  /** SQL for what tells the files apart in a new id, such as `file`. */
  markedBy: string;
}

/** A column of ids: `key` is its name in `table`. */
type IdColumn = Pick<Reference, 'table' | 'key'>;

const fullName = ({ table, key }: IdColumn): string => `${table}.${key}`;

function idColumnNamed(name: string): IdColumn {
  const dot = name.lastIndexOf('.');
  return { table: name.slice(0, dot), key: name.slice(dot + 1) };
}

const idsInSeveralFiles = ({ table, key }: IdColumn): string =>
  `select ${key} from ${table} where ${key} is not null group by ${key} having min(file) != max(file)`;

/** Makes the table `renames`, with one row per id and file in which that id must change. */
async function findRenames(database: Database, column: IdColumn, namesakes: Namesakes): Promise<void> {
  const { table, key } = column;
  const content = `to_json(${namesakes.sameIf[fullName(column)] ?? 'file'})`;
  const rank = `{rank: ${namesakes.rank}, file: file, mark: ${namesakes.markedBy}}`;
  await database.run(`
    create or replace temp view repeated_objects as
    select distinct on (old_id, file) ${key} as old_id, file, ${content} as content, ${rank} as rank
    from ${table} as objects where ${key} in (${idsInSeveralFiles(column)}) order by old_id, file, objects.rowid`);
  await database.fillTemporary('formats/renames.sql');
}

/**
 * SQL that applies the table `renames` to a column of ids, or of lists of ids. `file` is SQL for what a row must have
 * in `in_file` for a rename to hold for it.
 */
export function applyRenames(
  table: string,
  { column, isList }: Pick<Reference, 'column' | 'isList'>,
  file = 'file',
): string {
  if (!isList)
    return `update ${table} set ${column} = new_id from renames where ${column} = old_id and ${file} = in_file`;
  const items = `
    select rowid as row_index, ${file} as own_file, unnest(${column}) as item, generate_subscripts(${column}, 1) as place
    from ${table} where ${file} in (select in_file from renames)`;
  const changedLists = `
    select row_index, list(coalesce(new_id, item) order by place) as items
    from (${items}) left join renames on old_id = item and in_file = own_file group by all having count(new_id) > 0`;
  return `
    create or replace temp table renamed_lists as ${changedLists};
    update ${table} set ${column} = items from renamed_lists where ${table}.rowid = row_index`;
}

/**
 * A part of an object, such as a stop's assignment to a quay, may stand in a file that has no object with that id.
 * It is then copied to each renamed object that has no such part of its own.
 */
function shareParts(parts: string, { column, table: owners, key }: Reference): string {
  const withoutParts = `select distinct old_id, new_id from renames anti join ${parts} on ${column} = new_id`;
  return `
    insert into ${parts} select parts.* replace (new_id as ${column})
    from ${parts} as parts join (${withoutParts}) on ${column} = old_id
    anti join ${owners} as owners on owners.file = parts.file and owners.${key} = old_id`;
}

/** The columns in which any id is in several files, in the order that they must be dealt with. */
async function columnsWithRepeats(database: Database, { tables, sameIf }: Namesakes): Promise<IdColumn[]> {
  const referredTo = tables.flatMap(({ references }) => references.map(fullName));
  const names = [...new Set([...Object.keys(sameIf), ...referredTo])];
  const tests = names.map((name) => `(select '${name}' from (${idsInSeveralFiles(idColumnNamed(name))}) limit 1)`);
  const repeated = await database.texts(tests.join(' union all '));
  return names.filter((name) => repeated.includes(name)).map(idColumnNamed);
}

/** Applies `renames` to a column of ids, and to all that refers to it. */
async function rename(database: Database, column: IdColumn, tables: TableDefinition[]): Promise<void> {
  for (const { name, references } of tables) {
    for (const reference of references.filter((each) => fullName(each) === fullName(column))) {
      await database.run(applyRenames(name, reference));
      if (reference.isOwner) await database.run(shareParts(name, reference));
    }
  }
  await database.run(applyRenames(column.table, { column: column.key, isList: false }));
}

/** Where files have different objects under one id, gives those of the later files ids of their own. */
export async function tellObjectsApart(database: Database, namesakes: Namesakes): Promise<void> {
  for (const column of await columnsWithRepeats(database, namesakes)) {
    await findRenames(database, column, namesakes);
    if ((await database.count('renames')) > 0) await rename(database, column, namesakes.tables);
  }
}
