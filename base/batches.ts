import { asJson, type Database } from './database.js';

// A large result waits in a temporary table, which can spill, and is fetched a batch at a time.
// The client's own streaming takes an error on the way for the end of the rows.

const ROWS_PER_BATCH = 1000;

let tables = 0;

async function stored(database: Database, query: string): Promise<string> {
  const table = `batched_${++tables}`;
  await database.run(`create temp table ${table} as ${query}`);
  return table;
}

/** Fetches each batch while the one before is in use. */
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
      next?.catch(() => {});
      if (batch) yield batch;
    }
  } finally {
    await next?.catch(() => {});
  }
}

/** A query's rows in order, each as JSON text. The query has run to its end before the first batch comes. */
export async function* inBatches(database: Database, query: string): AsyncGenerator<string[]> {
  const table = await stored(database, asJson(query));
  yield* fetchedAhead(await database.count(table), 10 * ROWS_PER_BATCH, (range) =>
    database.texts(`from ${table} where rowid ${range}`),
  );
  await database.run(`drop table ${table}`);
}

/** Rows in order, each with lists of what belongs to it. */
export interface Listing {
  rows: string;
  /** For each list, a query of `id` (the row's), `position` and `item`. DuckDB cannot spill lists that it is building. */
  lists?: Record<string, string>;
  /** How many rows to hold at a time, if they are large. */
  batch?: number;
}

const numbered = (rows: string): string => `select row_number() over () - 1 as row_index, * from (${rows}\n)`;

const itemsOf = (rows: string, items: string): string =>
  `select row_index, position, item from (${items}\n) join (select row_index, id from ${rows}) using (id)`;

function withLists(rows: string, lists: [name: string, items: string][]): string {
  const joins = lists.map(
    ([name, items]) =>
      `left join (select row_index, list(item order by position) as ${name} from (${items}) group by all) using (row_index)`,
  );
  return `with batch as materialized (${rows}) select * exclude (row_index) from batch ${joins.join(' ')} order by row_index`;
}

/** Runs a listing, and gives a function that goes through its rows, as often as it is called. */
export async function listed<Row>(database: Database, listing: Listing): Promise<() => AsyncGenerator<Row>> {
  const { batch = ROWS_PER_BATCH } = listing;
  const lists = Object.entries(listing.lists ?? {});
  // Most listings fit in one batch, and then need no tables.
  const start = `from (${listing.rows}\n) limit ${batch + 1}`;
  const few = await database.rows<Row>(
    lists.length === 0
      ? start
      : withLists(
          numbered(start),
          lists.map(([name, items]) => [name, itemsOf('batch', items)]),
        ),
  );
  if (few.length <= batch)
    return async function* (): AsyncGenerator<Row> {
      yield* few;
    };

  const rows = await stored(database, numbered(listing.rows));
  for (const list of lists) {
    // DuckDB spills one large join and a sort well, but runs out of memory with a second join in the statement.
    const items = /\bjoin\b/.test(list[1]) ? `from ${await stored(database, list[1])}` : list[1];
    list[1] = await stored(database, `${itemsOf(rows, items)} order by row_index`);
  }
  const total = await database.count(rows);
  const fetch = (range: string): Promise<Row[]> =>
    database.rows(
      withLists(
        `from ${rows} where row_index ${range}`,
        lists.map(([name, table]) => [name, `from ${table} where row_index ${range}`]),
      ),
    );
  return async function* (): AsyncGenerator<Row> {
    for await (const some of fetchedAhead(total, batch, fetch)) yield* some;
  };
}
