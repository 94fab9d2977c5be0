// The digests of what the stages have made, by which a run tells whether a later stage must run again.
// A table's digest is worked out only if a later stage has read the table, and as late as possible, since its number of
// rows usually shows that it has changed.
import type { Database } from '../base/database.js';
import { digestText } from '../base/digest.js';
import { quotedName, quotedTable } from '../base/sql-text.js';
import type { Digests } from './stage.js';

/** DuckDB hashes an empty list as it does null, and equal intervals alike. Such values are hashed as text. */
const IS_HASHED_AS_TEXT = /\[|^(STRUCT|MAP|UNION|INTERVAL|VARIANT)/;

/** A query of a table's number of rows and the sum of their hashes. */
function summingQuery(table: string, names: string[], types: string[], withOrder: boolean): string {
  const values = names.map(
    (name, index) => quotedName(name) + (IS_HASHED_AS_TEXT.test(types[index] ?? '') ? '::varchar' : ''),
  );
  if (withOrder) values.push('row_number() over ()');
  // The outer hash mixes the last column with the others, so that two rows cannot swap its values unnoticed.
  const hashes = `select hash(hash(${values.join(', ')})) as row_hash from ${quotedTable(table)}`;
  return `select concat(count(*), ' ', sum(row_hash)) from (${hashes})`;
}

/** A table's number of rows, a colon, and a digest of its columns and rows. Their order counts only if asked. */
export async function digestTable(database: Database, table: string, { withOrder = false } = {}): Promise<string> {
  const first = await database.connection.run(`from ${quotedTable(table)} limit 1`);
  const names = first.columnNames();
  const types = first.columnTypes().map(String);
  // Many of a timetable's tables are empty, and a query takes longer to plan than to run.
  const [sums = '0 '] = first.rowCount > 0 ? await database.texts(summingQuery(table, names, types, withOrder)) : [];
  return `${sums.split(' ')[0]}:${digestText(JSON.stringify([names, types, sums])).slice(0, 16)}`;
}

export class RunDigests {
  /** A table's digest is empty text until it is asked for. */
  private readonly digests = new Map<string, string>();
  private working: Promise<unknown> = Promise.resolve();

  /** All that has been made so far. */
  get names(): string[] {
    return [...this.digests.keys()];
  }

  add(made: Digests): void {
    for (const [name, digest] of Object.entries(made)) this.digests.set(name, digest);
  }

  /** The digests of these things, as far as they have been worked out. */
  known(names: readonly string[]): Digests {
    return Object.fromEntries(names.map((name) => [name, this.digests.get(name) ?? '']));
  }

  async of(database: Database, names: readonly string[]): Promise<Digests> {
    await this.idle();
    return this.complete(database, names);
  }

  private async complete(database: Database, names: readonly string[]): Promise<Digests> {
    const found: Digests = {};
    for (const name of names.filter((each) => this.digests.has(each))) {
      found[name] = this.digests.get(name) || (await digestTable(database, name));
      this.digests.set(name, found[name]);
    }
    return found;
  }

  /** Works out these digests beside other work. If that fails, `of` tries again and reports the failure. */
  completeAside(database: Database, names: readonly string[]): void {
    this.working = database.aside((aside) => this.complete(aside, names)).catch(() => {});
  }

  /** A store must not be detached until this resolves. */
  async idle(): Promise<void> {
    await this.working;
  }

  /** Whether each of these things is still there, and has this digest. `open` gives the database, if it is needed. */
  async areAll(expected: Digests, open: () => Promise<Database>): Promise<boolean> {
    await this.idle();
    const names = Object.keys(expected);
    const unknown = names.filter((name) => this.digests.has(name) && !this.digests.get(name));
    const isAsExpected = (name: string): boolean => this.digests.get(name) === expected[name];
    if (!names.every((name) => unknown.includes(name) || isAsExpected(name))) return false;
    if (unknown.length === 0) return true;
    const database = await open();
    const counts = unknown.map(
      (table) => `(select count(*) from ${quotedTable(table)}) = ${Number.parseInt(expected[table] ?? '', 10)}`,
    );
    if ((await database.count(`(select 1) where ${counts.join(' and ')}`)) === 0) return false;
    await this.complete(database, unknown);
    return unknown.every(isAsExpected);
  }
}
