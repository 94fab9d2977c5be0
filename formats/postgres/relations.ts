import { digestText } from '../../base/digest.js';
import { badInput } from '../../base/failure.js';
import type { TableDefinition } from '../../base/table-definitions.js';
import { literal, quoted, type Server } from './server.js';

export type Column = TableDefinition['columns'][number];

/** A table of ours in PostgreSQL. Its columns have DuckDB's types, or are a `point` or `line` of longitudes and latitudes. */
export interface Table {
  name: string;
  about: string;
  columns: Column[];
  key?: string[];
  references?: { column: string; table: string }[];
  /** Each is a list of columns. References and geometry get one anyway. */
  indexes?: string[];
}

export interface View {
  name: string;
  about: string;
  query: string;
}

const TYPES: Record<string, string> = {
  varchar: 'text',
  'varchar[]': 'text[]',
  double: 'double precision',
  point: 'geometry(Point, 4326)',
  line: 'geometry(LineString, 4326)',
};

const typeOf = ({ type }: Column): string => type.split(' ')[0] ?? type;

/** SQL that writes a value as PostgreSQL reads it. Its text cannot hold a zero byte. */
const SPELLINGS: Record<string, (value: string) => string> = {
  varchar: (value) => `replace(${value}, chr(0), '')`,
  'varchar[]': (value) =>
    `'{' || array_to_string(['"' || regexp_replace(item, '["\\\\]', '\\\\\\0', 'g') || '"' for item in ${value}], ',') || '}'`,
  point: (value) => `'SRID=4326;POINT(' || ${value}[1] || ' ' || ${value}[2] || ')'`,
  line: (value) =>
    `'SRID=4326;LINESTRING(' || array_to_string([concat(point[1], ' ', point[2]) for point in ${value}], ',') || ')'`,
};

/** A DuckDB query of a table's columns from some rows, as `Server.copy` sends them. */
export const speltRows = ({ columns }: Table, rows: string): string =>
  `select ${columns.map((column) => `${SPELLINGS[typeOf(column)]?.(quoted(column.name)) ?? quoted(column.name)} as ${quoted(column.name)}`)} from (${rows}\n)`;

export const columnList = ({ columns }: Table): string => columns.map(({ name }) => quoted(name)).join(', ');

/** It ends the comment of all that we have made, with a digest of its definition. */
const MARK = /\[rutefly (\w+)\]$/;

function tableStatements({ name, columns, key, references = [], indexes = [] }: Table, isNew: boolean): string[] {
  const definitions = columns.map((column) => {
    const target = references.find((reference) => reference.column === column.name)?.table;
    const reference = target ? ` references ${target} deferrable initially deferred` : '';
    return `${quoted(column.name)} ${TYPES[typeOf(column)] ?? typeOf(column)}${isNew && /not null/.test(column.type) ? ' not null' : ''}${reference}`;
  });
  const index = (list: string, method = 'btree'): string =>
    `create index if not exists ${name}_by_${list.replace(/\W+/g, '_')} on ${name} using ${method} (${list})`;
  return [
    isNew
      ? `create table ${name} (${[...definitions, ...(key?.length ? [`primary key (${key.map(quoted)})`] : [])]})`
      : `alter table ${name} ${definitions.map((definition) => `add column if not exists ${definition}`)}`,
    ...[...references.map(({ column }) => column).filter((column) => column !== key?.[0]), ...indexes].map((list) =>
      index(list),
    ),
    ...columns.filter((column) => /^(point|line)$/.test(column.type)).map((column) => index(column.name, 'gist')),
    ...columns.map((column) => `comment on column ${name}.${quoted(column.name)} is ${literal(column.about)}`),
  ];
}

const RELATIONS = `
  select relname as name, obj_description(pg_class.oid, 'pg_class') as comment
  from pg_class join pg_namespace on pg_namespace.oid = relnamespace where nspname = $1 and relname = any($2)`;

/** A reference that would pass our deletions on to a table that is not ours. */
const FOLLOWERS = `
  select conrelid::regclass::text as follower, confrelid::regclass::text as followed from pg_constraint
  where contype = 'f' and confdeltype in ('c', 'n', 'd')
    and confrelid in (select pg_class.oid from pg_class join pg_namespace on pg_namespace.oid = relnamespace where nspname = $1 and relname = any($2))`;

/** The tables and views of ours that a schema has. */
export class Relations {
  private constructor(
    private readonly server: Server,
    private readonly digests: Map<string, string>,
  ) {}

  /** Refuses a schema in which something else has one of the names. */
  static async of(server: Server, schema: string, names: string[]): Promise<Relations> {
    const found = await server.rows<{ name: string; comment: string | null }>(RELATIONS, schema, names);
    const other = found.find(({ comment }) => !MARK.test(comment ?? ''));
    if (other)
      throw badInput(
        `${schema}.${other.name} was not made by rutefly, so nothing is loaded.\nName another schema with --schema.`,
      );
    const [reference] = await server.rows<{ follower: string; followed: string }>(FOLLOWERS, schema, names);
    if (reference)
      throw badInput(
        `To load ${reference.followed} would change ${reference.follower} too, by its foreign key, so nothing is loaded.\nMake that key "on delete no action deferrable".`,
      );
    return new Relations(
      server,
      new Map(found.map(({ name, comment }) => [name, MARK.exec(comment ?? '')?.[1] ?? ''])),
    );
  }

  has = ({ name }: Table): boolean => this.digests.has(name);

  /** One that is as it should be is left alone, so that its readers need not wait. */
  async define(relation: Table | View): Promise<void> {
    const { name, about } = relation;
    const digest = digestText(JSON.stringify(relation)).slice(0, 8);
    if (this.digests.get(name) === digest) return;
    const isView = 'query' in relation;
    const statements = isView
      ? [`create or replace view ${name} as ${relation.query}`]
      : tableStatements(relation, !this.digests.has(name));
    await this.server.run(
      [
        ...statements,
        `comment on ${isView ? 'view' : 'table'} ${name} is ${literal(`${about} [rutefly ${digest}]`)}`,
      ].join(';\n'),
    );
    this.digests.set(name, digest);
  }
}
