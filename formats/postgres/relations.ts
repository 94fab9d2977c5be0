// Defines our tables and views in PostgreSQL, and writes DuckDB's values in the form that PostgreSQL reads.
import { digestText } from '../../base/digest.js';
import { badInput } from '../../base/failure.js';
import { readSql } from '../../base/package.js';
import type { ColumnDefinition } from '../../base/table-definitions.js';
import { literal, quoted, type Server } from './server.js';

export type Column = ColumnDefinition;

/**
 * A table of ours in PostgreSQL. Its columns have DuckDB's types, or are a `point` or `line` of longitudes and
 * latitudes.
 */
export interface Table {
  name: string;
  about: string;
  columns: Column[];
  key?: string[];
  references?: { column: string; table: string }[];
  /** Each is a list of columns. References and geometry get one anyway. */
  indexes?: string[];
  /** Set for a table of the user's. Its columns have PostgreSQL's types, and may change in any way between exports. */
  isOwn?: boolean;
}

export interface View {
  name: string;
  about: string;
  query: string;
}

/** A row of formats/postgres/server/columns.sql. */
interface ExistingColumn {
  name: string;
  is_required: boolean;
}

/** The types whose names differ in PostgreSQL. */
const TYPES: Record<string, string> = {
  varchar: 'text',
  'varchar[]': 'text[]',
  double: 'double precision',
  point: 'geometry(Point, 4326)',
  line: 'geometry(LineString, 4326)',
};

/** A column's type without any `not null` or default. */
const typeOf = ({ type }: Column): string => type.split(' ')[0] ?? type;

/** By type, DuckDB's SQL that writes a value as PostgreSQL reads it. PostgreSQL's text cannot hold a zero byte. */
const AS_TEXT: Record<string, (value: string) => string> = {
  varchar: (value) => `replace(${value}, chr(0), '')`,
  'varchar[]': (value) =>
    `'{' || array_to_string(['"' || regexp_replace(item, '["\\\\]', '\\\\\\0', 'g') || '"' for item in ${value}], ',') || '}'`,
  point: (value) => `'SRID=4326;POINT(' || ${value}[1] || ' ' || ${value}[2] || ')'`,
  line: (value) =>
    `'SRID=4326;LINESTRING(' || array_to_string([concat(point[1], ' ', point[2]) for point in ${value}], ',') || ')'`,
};

/** A DuckDB query of a table's columns from some rows, as `Server.copy` sends them. */
export function rowsAsText({ columns }: Table, rows: string): string {
  const values = columns.map((column) => {
    const name = quoted(column.name);
    const asText = AS_TEXT[typeOf(column)];
    return `${asText ? asText(name) : name} as ${name}`;
  });
  return `select ${values} from (${rows}\n)`;
}

export const columnList = ({ columns }: Table): string => columns.map(({ name }) => quoted(name)).join(', ');

/** The comment of each table and view that we make ends in this mark, which holds a digest of its definition. */
const MARK = /\[rutefly (\w+)\]$/;

/** A column that is added to an existing table must allow null, since the rows that are there have no value for it. */
function columnDefinition(table: Table, column: Column, isNewTable: boolean): string {
  const words = [quoted(column.name), TYPES[typeOf(column)] ?? typeOf(column)];
  if (isNewTable && column.type.includes('not null')) words.push('not null');
  const reference = table.references?.find((each) => each.column === column.name);
  if (reference) words.push(`references ${reference.table} deferrable initially deferred`);
  return words.join(' ');
}

function creation(table: Table): string {
  const definitions = table.columns.map((column) => columnDefinition(table, column, true));
  if (table.key?.length) definitions.push(`primary key (${table.key.map(quoted)})`);
  return `create table ${quoted(table.name)} (${definitions})`;
}

/** Brings a table that an earlier release made up to date. Its rows stay, and so do the columns that we no longer fill. */
function alteration(table: Table, existing: ExistingColumn[]): string {
  const additions = table.columns.map((column) => `add column if not exists ${columnDefinition(table, column, false)}`);
  const isStillRequired = (name: string): boolean =>
    table.columns.some((column) => column.name === name && column.type.includes('not null'));
  const loosenings = existing
    .filter(({ name, is_required }) => is_required && !isStillRequired(name))
    .map(({ name }) => `alter column ${quoted(name)} drop not null`);
  return `alter table ${table.name} ${[...additions, ...loosenings]}`;
}

function indexStatements({ name, columns, key, references = [], indexes = [] }: Table): string[] {
  const index = (list: string, method: string): string =>
    `create index if not exists ${name}_by_${list.replace(/\W+/g, '_')} on ${name} using ${method} (${list})`;
  // The primary key already serves as an index of its first column.
  const referring = references.map(({ column }) => column).filter((column) => column !== key?.[0]);
  const geometries = columns.filter(({ type }) => type === 'point' || type === 'line');
  return [
    ...[...referring, ...indexes].map((list) => index(list, 'btree')),
    ...geometries.map((column) => index(column.name, 'gist')),
  ];
}

const tableStatements = (table: Table, existing?: ExistingColumn[]): string[] => [
  existing ? alteration(table, existing) : creation(table),
  ...indexStatements(table),
  ...table.columns.map(
    ({ name, about }) => `comment on column ${quoted(table.name)}.${quoted(name)} is ${literal(about)}`,
  ),
];

const shortDigest = (value: unknown): string => digestText(JSON.stringify(value)).slice(0, 8);

/** The digest of an own table starts with that of its name, so a table that the user renames is no longer ours. */
const ownDigest = ({ name, columns }: Table): string => shortDigest(name) + shortDigest(columns);

const digestIn = (comment: string | null): string => MARK.exec(comment ?? '')?.[1] ?? '';

interface Commented {
  name: string;
  comment: string | null;
}

const HAS_DEPENDENTS = '2BP01';
const INVALID_DEFINITION = '42P16';

/** The tables and views of ours that a schema has. */
export class Relations {
  private constructor(
    private readonly server: Server,
    /** By name, the digest in the comment of each. */
    private readonly digests: Map<string, string>,
  ) {}

  /** Refuses a schema in which something else has one of the names. */
  static async of(server: Server, schema: string, names: string[]): Promise<Relations> {
    const found = await server.rows<Commented>(readSql('formats/postgres/server/relations.sql'), schema, names);
    const other = found.find(({ comment }) => !MARK.test(comment ?? ''));
    if (other)
      throw badInput(
        `${schema}.${other.name} was not made by rutefly, so nothing is loaded.\nName another schema with --schema.`,
      );
    const [reference] = await server.rows<{ follower: string; followed: string }>(
      readSql('formats/postgres/server/following_keys.sql'),
      schema,
      names,
    );
    if (reference)
      throw badInput(
        `Loading ${reference.followed} would change ${reference.follower} too, through its foreign key, so nothing is loaded.\nMake that key "on delete no action deferrable".`,
      );
    const digests = new Map(found.map(({ name, comment }) => [name, digestIn(comment)]));
    return new Relations(server, digests);
  }

  has = ({ name }: Table | View): boolean => this.digests.has(name);

  /** Makes or updates a table or view. One that is up to date is left alone, so that its readers need not wait. */
  async define(relation: Table | View): Promise<void> {
    const { name, about } = relation;
    if ('columns' in relation && relation.isOwn) return this.defineOwn(relation);
    const digest = shortDigest(relation);
    if (this.digests.get(name) === digest) return;
    const existing = this.has(relation)
      ? await this.server.rows<ExistingColumn>(readSql('formats/postgres/server/columns.sql'), name)
      : undefined;
    const isView = 'query' in relation;
    if (!isView) await this.server.run(tableStatements(relation, existing).join(';\n'));
    else if (existing) await this.replaceView(relation, existing);
    else await this.server.run(`create view ${name} as ${relation.query}`);
    const comment = literal(`${about} [rutefly ${digest}]`);
    await this.server.run(`comment on ${isView ? 'view' : 'table'} ${name} is ${comment}`);
    this.digests.set(name, digest);
  }

  /**
   * PostgreSQL replaces a view under the user's own views only if its columns keep their order, so new ones go last.
   * A view that loses a column, or has one of another type, must be dropped. It gets its grants back.
   */
  private async replaceView({ name, query }: View, existing: ExistingColumn[]): Promise<void> {
    const { server } = this;
    const columns = await server.columnsOf(query);
    const kept = existing.map((column) => column.name).filter((column) => columns.includes(column));
    const ordered = [...new Set([...kept, ...columns])].map(quoted);
    const definition = `create or replace view ${name} as select ${ordered} from (${query}\n) as ${name}`;
    try {
      await server.run(`savepoint replacing; ${definition}; release replacing`);
    } catch (error) {
      if ((error as { code?: string }).code !== INVALID_DEFINITION) throw error;
      await server.run('rollback to replacing');
      const grants = await server.rows<{ statement: string }>(readSql('formats/postgres/server/grants.sql'), name);
      await this.drop('view', name, `The view ${name} has other columns now`);
      await server.run([definition, ...grants.map(({ statement }) => statement)].join(';\n'));
    }
  }

  /** An own table is made anew only if its columns have changed, so the user's views and grants otherwise stay. */
  private async defineOwn(table: Table): Promise<void> {
    const digest = ownDigest(table);
    if (this.digests.get(table.name) !== digest) {
      if (this.has(table)) await this.drop('table', table.name, `Your table ${table.name} has other columns now`);
      await this.server.run(tableStatements(table).join(';\n'));
    }
    const comment = `${table.about} [rutefly ${digest}]`.trim();
    await this.server.run(`comment on table ${quoted(table.name)} is ${literal(comment)}`);
    this.digests.set(table.name, digest);
  }

  private async drop(kind: 'table' | 'view', name: string, why: string): Promise<void> {
    await this.server.run(`drop ${kind} ${quoted(name)}`).catch((error: { code?: string; detail?: string }) => {
      if (error.code !== HAS_DEPENDENTS) throw error;
      throw badInput(
        `${why}, but PostgreSQL cannot drop it: ${this.server.quote(error.detail ?? '').replaceAll('\n', ', and ')}.\nNothing is loaded. Drop what depends on it, and export again.`,
      );
    });
  }

  /** Drops the own tables that an earlier export made and this one has not defined, and gives their names. */
  async dropRemovedOwn(schema: string): Promise<string[]> {
    const found = await this.server.rows<Commented>(readSql('formats/postgres/server/own_relations.sql'), schema);
    const removed = found
      .filter(({ name, comment }) => !this.digests.has(name) && digestIn(comment).startsWith(shortDigest(name)))
      .map(({ name }) => name);
    for (const name of removed) await this.drop('table', name, `Your table ${name} is not in this export`);
    return removed;
  }
}
