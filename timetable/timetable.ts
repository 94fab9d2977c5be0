// How the writers of the output formats read a timetable from a store, which is an attached DuckDB database.
// They ask for listings. A listing names a SQL file of rows in order, and any files of lists that those rows have.
import { type Listed, type ListedRow, type Listing, listed } from '../base/batches.js';
import type { Database } from '../base/database.js';
import type { QueryFile, RowOf } from '../base/sql-files.js';
import { counted, figure } from '../base/wording.js';
import type { Dataset } from './model.js';

/** Gives the rows of one line after another. The lines must be asked for in order, and each read to its end. */
export type ByLine<Row> = (lineId: string) => AsyncIterable<Row>;

/** A listing whose rows have a `line_id`. They must be in the order of that column. */
interface LineListing extends Listing {
  rows: { [Path in QueryFile]: RowOf<Path> extends { line_id: string } ? Path : never }[QueryFile];
}

function byLine<Row extends { line_id: string }>(rows: AsyncIterator<Row>): ByLine<Row> {
  let next: IteratorResult<Row> | undefined;
  return async function* (lineId: string): AsyncGenerator<Row> {
    next ??= await rows.next();
    while (!next.done && next.value.line_id <= lineId) {
      // A line without journeys is never asked for, so its rows are passed over here.
      if (next.value.line_id === lineId) yield next.value;
      next = await rows.next();
    }
  };
}

/** Does `work` on a connection where the tables' bare names are those of one store's timetable. */
export const inTimetable = <Result>(
  database: Database,
  store: string,
  work: (database: Database) => Promise<Result>,
): Promise<Result> =>
  database.aside(async (own) => {
    await own.use(store);
    await own.run('set variable timetable_store = $store', { store });
    await own.runFile('timetable/views.sql');
    return work(own);
  });

/** The one way in which writers read a timetable: as streams of rows, of which only a batch is in memory. */
export class Timetable {
  private readonly started = new Map<Listing, Promise<Listed<unknown>>>();

  private constructor(
    /** A writer may run its own SQL here. The connection comes from `inTimetable`. */
    readonly database: Database,
    readonly dataset: Dataset,
    readonly progress: (text: string) => void,
  ) {}

  static async open(database: Database, progress: (text: string) => void): Promise<Timetable> {
    await database.runFile('timetable/stations.sql');
    await database.runFile('timetable/weekly_calendars.sql');
    await database.runFile('timetable/listings/macros.sql');
    return new Timetable(database, await database.rowOf('timetable/listings/dataset.sql'), progress);
  }

  /** The rows of a listing. Its queries run when the first row is asked for, and once for each `listing` object. */
  async *list<const Files extends Listing>(listing: Files): AsyncGenerator<ListedRow<Files>> {
    const rows = this.started.get(listing) ?? listed(this.database, listing);
    this.started.set(listing, rows);
    yield* (await rows) as Listed<ListedRow<Files>>;
  }

  /** The same rows, for one line at a time. */
  listByLine<const Files extends LineListing>(listing: Files): ByLine<ListedRow<Files>> {
    return byLine(this.list(listing));
  }

  /** Passes the journeys on, and reports how many of them have been read. */
  async withProgress<Row>(journeysOf: ByLine<Row>): Promise<ByLine<Row>> {
    const { progress } = this;
    const total = await this.database.count('journeys');
    let done = 0;
    return async function* (lineId: string): AsyncGenerator<Row> {
      for await (const journey of journeysOf(lineId)) {
        if (done % 100 === 0) progress(`${figure(done)} of ${counted(total, 'journey')}`);
        done++;
        yield journey;
      }
    };
  }
}
