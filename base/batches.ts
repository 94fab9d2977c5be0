// Reads results that may be too large for memory. Such a result waits in a temporary table, which DuckDB can spill to
// disk, and is fetched a batch at a time. The client's own streaming is not used, since it takes an error on the way
// for the end of the rows.
import { asJson, type Database, type Parameters } from './database.js';
import { readSql } from './package.js';
import type { QueryFile, RowOf } from './sql-files.js';

const ROWS_PER_BATCH = 1000;

/** A batch has fewer rows if their lists would have more items than this, on average. */
const ITEMS_PER_BATCH = 20_000;

/** A listing is fetched at once if its rows fit in one batch, and none of its lists has more items than this in all. */
const ITEMS_AT_ONCE = 100_000;

let tablesMade = 0;

/** Stores a query's rows in a new temporary table, and gives its name. */
async function stored(database: Database, query: string, parameters?: Parameters): Promise<string> {
  const table = `batched_${++tablesMade}`;
  await database.run(`create temp table ${table} as ${query}`, parameters);
  return table;
}

/** Fetches each batch while the one before is in use. `fetch` gets a range of rows, such as `between 0 and 999`. */
async function* fetchedAhead<Batch>(
  total: number,
  size: number,
  fetch: (range: string) => Promise<Batch>,
): AsyncGenerator<Batch> {
  let next: Promise<Batch> | undefined;
  try {
    for (let first = 0; first < total || next; first += size) {
      const batch = await next;
      next = first < total ? fetch(`between ${first} and ${first + size - 1}`) : undefined;
      // A failure is thrown when the batch is awaited. Until then Node must not take it for unhandled.
      next?.catch(() => {});
      if (batch) yield batch;
    }
  } finally {
    await next?.catch(() => {});
  }
}

/** A query's rows in order, each as JSON text. The query has run to its end before the first batch comes. */
export async function* inBatches(database: Database, query: string, parameters?: Parameters): AsyncGenerator<string[]> {
  const table = await stored(database, asJson(query), parameters);
  yield* fetchedAhead(await database.count(table), 10 * ROWS_PER_BATCH, (range) =>
    database.texts(`from ${table} where rowid ${range}`),
  );
  await database.run(`drop table ${table}`);
}

/** A SQL file with one row per `item` of a list. `id` is that of the list's owner, and `position` orders the items. */
type ListFile = {
  [Path in QueryFile]: RowOf<Path> extends { id: unknown; position: unknown; item: unknown } ? Path : never;
}[QueryFile];

/**
 * Rows in order, each with lists of what belongs to it, such as journeys with their passing times.
 * DuckDB cannot spill a list that it is building, so the lists are built for one batch of rows at a time.
 */
export interface Listing {
  /** The file that gives the rows. If there are lists, each row has an `id`. */
  rows: QueryFile;
  /** The file that gives the items of each list, by the list's name. */
  lists?: Record<string, ListFile>;
  /** The values of the `$names` in those files. */
  parameters?: Parameters;
  /** How many rows to hold at a time, if they are large even without their lists. */
  batch?: number;
}

export type ItemOf<Path> = Path extends ListFile ? RowOf<Path>['item'] : never;

/** A row of a listing, with its lists. A list without items is empty. */
export type ListedRow<Files extends Listing> = RowOf<Files['rows']> &
  (Files extends { lists: infer Lists } ? { [Name in keyof Lists]: ItemOf<Lists[Name]>[] } : unknown);

/** A listing with SQL in place of the files' paths. */
export interface ListingQueries extends Pick<Listing, 'parameters' | 'batch'> {
  rows: string;
  lists: Record<string, string>;
}

const mapValues = (texts: Record<string, string>, change: (text: string) => string): Record<string, string> =>
  Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, change(text)]));

const numbered = (rows: string): string => `select row_number() over () - 1 as row_index, * from (${rows}\n)`;

/** A query of the items that belong to a table of numbered rows, each with the number of its row. */
const itemsOf = (table: string, items: string): string =>
  `select row_index, position, item from (${items}\n) join (select row_index, id from ${table}) using (id)`;

/** Values in no order, each with the number of its row. Their `places` give their order, and have no gaps. */
interface Gathered {
  places: number[] | null;
  rows: number[];
  values: unknown[];
}

const gathered = (table: string, place: string, value: string): string =>
  `(select {places: list(${place}), rows: list(row_index), "values": list(${value})} from ${table})`;

/** The indexes of some gathered values, in the order of their places. */
function indexesByPlace({ places }: Gathered): number[] {
  const first = places?.reduce((least, place) => Math.min(least, place)) ?? 0;
  const indexes = new Array<number>(places?.length ?? 0);
  for (const [index, place] of places?.entries() ?? []) indexes[place - first] = index;
  return indexes;
}

/**
 * Fetches numbered rows with their lists. The lists' queries can read the rows as `batch`, and give each item a `place`.
 * The lists are put together here, since DuckDB takes several times as long to build a list in a given order.
 */
async function withLists(
  database: Database,
  rows: string,
  lists: Record<string, string>,
  parameters?: Parameters,
): Promise<unknown[]> {
  const names = Object.keys(lists);
  const ofRows = gathered('batch', 'row_index', 'struct_pack(*columns(* exclude (row_index)))');
  const ofLists = Object.values(lists).map((items) => gathered(`(${items})`, 'place', 'item'));
  const columns = [ofRows, ...ofLists].map((query) => `to_json(${query})`);
  const [json = ''] = await database.texts(
    `with batch as materialized (${rows}) select concat('[', concat_ws(',', ${columns}), ']')`,
    parameters,
  );
  const [own, ...others] = JSON.parse(json) as [Gathered, ...Gathered[]];
  const indexes = indexesByPlace(own);
  const batch = indexes.map((index) => own.values[index] as Record<string, unknown[]>);
  const firstRow = own.places?.[indexes[0] as number] ?? 0;
  for (const [number, items] of others.entries()) {
    const name = names[number] as string;
    const ofEach = batch.map((): unknown[] => []);
    for (const index of indexesByPlace(items))
      ofEach[(items.rows[index] as number) - firstRow]?.push(items.values[index]);
    for (const [index, row] of batch.entries()) row[name] = ofEach[index] as unknown[];
  }
  return batch;
}

const BY_ROW_AND_POSITION = 'order by row_index, position';

/** All the rows of a small listing, fetched without any temporary table. Gives nothing if it is not small. */
async function rowsAtOnce(database: Database, queries: ListingQueries): Promise<unknown[] | undefined> {
  const { rows, lists, parameters, batch = ROWS_PER_BATCH } = queries;
  const first = `from (${rows}\n) limit ${batch + 1}`;
  const names = Object.keys(lists);
  const placed = (query: string): string =>
    `select row_number() over (${BY_ROW_AND_POSITION}) as place, * from (${itemsOf('batch', query)} limit ${ITEMS_AT_ONCE + 1})`;
  const found = (await (names.length === 0
    ? database.rows(first, parameters)
    : withLists(database, numbered(first), mapValues(lists, placed), parameters))) as Record<string, unknown[]>[];
  const itemsIn = (name: string): number => found.reduce((total, row) => total + (row[name] as unknown[]).length, 0);
  return found.length <= batch && names.every((name) => itemsIn(name) <= ITEMS_AT_ONCE) ? found : undefined;
}

/** Gives the rows a batch at a time, from the start each time that it is called. */
type Batches = () => Iterable<unknown[]> | AsyncIterable<unknown[]>;

/** Runs a listing's queries. */
export async function batchesOf(database: Database, queries: ListingQueries): Promise<Batches> {
  const { batch = ROWS_PER_BATCH, parameters } = queries;
  const all = await rowsAtOnce(database, queries);
  if (all) return () => [all];

  const rowTable = await stored(database, numbered(queries.rows), parameters);
  const itemTables: Record<string, string> = {};
  let itemCount = 0;
  for (const [name, query] of Object.entries(queries.lists)) {
    // DuckDB spills one large join and a sort well, but runs out of memory with a second join in the statement.
    const items = /\bjoin\b/.test(query) ? `from ${await stored(database, query, parameters)}` : query;
    const sorted = `select row_index, item from (${itemsOf(rowTable, items)}) ${BY_ROW_AND_POSITION}`;
    itemTables[name] = await stored(database, sorted, parameters);
    itemCount += await database.count(itemTables[name]);
  }
  const total = await database.count(rowTable);
  const size = Math.min(batch, Math.ceil((total * ITEMS_PER_BATCH) / itemCount));
  function fetch(range: string): Promise<unknown[]> {
    const inRange = `where row_index ${range}`;
    const items = mapValues(itemTables, (table) => `select rowid as place, * from ${table} ${inRange}`);
    return withLists(database, `from ${rowTable} ${inRange}`, items);
  }
  return () => fetchedAhead(total, size, fetch);
}

/** The rows of a listing that has been run. They can be gone through any number of times. */
export class Listed<Row> implements AsyncIterable<Row> {
  constructor(
    readonly listing: Listing,
    private readonly batches: Batches,
  ) {}

  async *[Symbol.asyncIterator](): AsyncGenerator<Row> {
    for await (const batch of this.batches()) yield* batch as Row[];
  }
}

/** Runs a listing. */
export async function listed<const Files extends Listing>(
  database: Database,
  listing: Files,
): Promise<Listed<ListedRow<Files>>> {
  const queries = { ...listing, rows: readSql(listing.rows), lists: mapValues(listing.lists ?? {}, readSql) };
  return new Listed(listing, await batchesOf(database, queries));
}
