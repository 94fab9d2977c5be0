import type { Database } from '../base/database.js';
import type { Reference, TableDefinition } from '../base/table-definitions.js';

/** Tables whose rows each have a `file`, and whose references are resolved within their own file first. */
export interface Namesakes {
  tables: TableDefinition[];
  /**
   * By `table.column`, what makes two objects with one id the same, as SQL on `objects`; each after those that it refers to.
   * Objects of any other kind belong to their file alone.
   */
  sameIf: Record<string, string>;
  /** SQL by which the files are in order. The first keeps the id. */
  rank: string;
  /** SQL for what tells the files apart in a new id, such as `file`. */
  markedBy: string;
}

type Kind = Pick<Reference, 'table' | 'key'>;

/** The suffix is that of target.told_apart. */
const renames = ({ table, key }: Kind, { sameIf, rank, markedBy }: Namesakes): string => `
  create or replace temp table renames as
  with contents as (
    select distinct on (old_id, file) ${key} as old_id, file, to_json(${sameIf[`${table}.${key}`] ?? 'file'}) as content, {rank: ${rank}, file: file, mark: ${markedBy}} as rank
    from ${table} as objects
    where ${key} in (select ${key} from ${table} group by all having min(file) != max(file))
    order by old_id, file, objects.rowid
  )
  select old_id, file as in_file, concat(old_id, '-in-', md5((min(rank) over (partition by old_id, content)).mark::varchar)[1:6]) as new_id
  from contents
  qualify min(rank) over (partition by old_id, content) != min(rank) over (partition by old_id)`;

function rename(table: string, { column, isList }: Pick<Reference, 'column' | 'isList'>): string {
  if (!isList) return `update ${table} set ${column} = new_id from renames where ${column} = old_id and file = in_file`;
  return `
    create or replace temp table renamed_lists as
    select row_index, list(coalesce(new_id, item) order by place) as items
    from (
      select rowid as row_index, file, unnest(${column}) as item, generate_subscripts(${column}, 1) as place
      from ${table} where file in (select in_file from renames)
    )
    left join renames on old_id = item and in_file = file
    group by all having count(new_id) > 0;
    update ${table} set ${column} = items from renamed_lists where ${table}.rowid = row_index`;
}

/** A part, such as an assignment, in a file that has no such object is for each of them that has none in its own. */
const share = (table: string, { column, table: owners, key }: Reference): string => `
  insert into ${table}
  select parts.* replace (new_id as ${column})
  from ${table} as parts
  join (select distinct old_id, new_id from renames anti join ${table} on ${column} = new_id) on ${column} = old_id
  anti join ${owners} as owners on owners.file = parts.file and owners.${key} = old_id`;

/** Where files have different objects under one id, gives those of the later files, and their references, ids of their own. */
export async function tellObjectsApart(database: Database, namesakes: Namesakes): Promise<void> {
  const uses = namesakes.tables.flatMap(({ name, references }) =>
    references.map((reference) => ({ user: name, reference })),
  );
  const nameOf = ({ table, key }: Kind): string => `${table}.${key}`;
  const kinds = [...new Set([...Object.keys(namesakes.sameIf), ...uses.map(({ reference }) => nameOf(reference))])].map(
    (name): Kind => ({ table: name.slice(0, name.lastIndexOf('.')), key: name.slice(name.lastIndexOf('.') + 1) }),
  );
  const test = (kind: Kind): string =>
    `(select '${nameOf(kind)}' from ${kind.table} where ${kind.key} is not null group by ${kind.key} having min(file) != max(file) limit 1)`;
  const repeated = await database.texts(kinds.map(test).join(' union all '));
  for (const kind of kinds.filter((each) => repeated.includes(nameOf(each)))) {
    await database.run(renames(kind, namesakes));
    if ((await database.count('renames')) === 0) continue;
    for (const { user, reference } of uses.filter((use) => nameOf(use.reference) === nameOf(kind))) {
      await database.run(rename(user, reference));
      if (reference.isOwner) await database.run(share(user, reference));
    }
    await database.run(rename(kind.table, { column: kind.key, isList: false }));
  }
}
