import { type Listing, listed } from '../base/batches.js';
import type { Database } from '../base/database.js';
import { readSql } from '../base/package.js';
import { counted, figure } from '../base/wording.js';
import { BY_LINE, SHARED } from './listings.js';
import type {
  Dataset,
  Destination,
  Journey,
  Line,
  Link,
  Network,
  Notice,
  Organisation,
  Pattern,
  Station,
  Stop,
  Zone,
} from './model.js';

interface Rows {
  authorities: Organisation;
  operators: Organisation;
  networks: Network;
  stops: Stop;
  stations: Station;
  destinations: Destination;
  lines: Line;
  patterns: Pattern;
  journeys: Journey;
  zones: Zone;
  notices: Notice;
  links: Link;
}

/** Gives the rows of one line after another. The lines must be asked for in order, and each read to its end. */
export type ByLine<Row> = (lineId: string) => AsyncIterable<Row>;

const DATASET = `
  select dataset.* replace (strftime(published_at, '%Y-%m-%dT%H:%M:%SZ') as published_at), span.*,
    array(select distinct id[1:3] from lines order by all) as codespaces,
    {
      ${['links', 'notices', 'zones', 'blocks', 'transfers', 'dated_journey_ids'].map((table) => `${table}: exists (from ${table})`)},
      sequences: exists (from passing_times where source_sequence != position)
    } as has
  from dataset, (select min(date) as first_date, max(date) as last_date from day_type_dates) as span`;

/** Does `work` on a connection where the tables' bare names are those of one store's timetable. */
export const inTimetable = <Result>(
  database: Database,
  store: string,
  work: (database: Database) => Promise<Result>,
): Promise<Result> =>
  database.aside(async (own) => {
    await own.run(`use ${store}; ${readSql('timetable/views.sql')}`);
    return work(own);
  });

/** The one way in which writers read a timetable: as streams of rows, of which only a batch is in memory. */
export class Timetable {
  private readonly started = new Map<Listing, Promise<() => AsyncGenerator<unknown>>>();

  private constructor(
    /** For writers that are SQL. It comes from `inTimetable`. */
    readonly database: Database,
    readonly dataset: Dataset,
    readonly progress: (text: string) => void,
  ) {}

  static async open(database: Database, progress: (text: string) => void): Promise<Timetable> {
    return new Timetable(database, await database.row(DATASET), progress);
  }

  /** The rows of any listing. Its query runs once, however often they are read. */
  async *list<Row>(listing: Listing): AsyncGenerator<Row> {
    const rows = this.started.get(listing) ?? listed(this.database, listing);
    this.started.set(listing, rows);
    yield* (await rows)() as AsyncGenerator<Row>;
  }

  /** The same, for a listing whose rows are in the order of their `line_id`. */
  listByLine<Row>(listing: Listing): ByLine<Row> {
    const rows = this.list<Row & { line_id: string }>(listing);
    let next: IteratorResult<Row & { line_id: string }> | undefined;
    return async function* (lineId: string): AsyncGenerator<Row> {
      next ??= await rows.next();
      // A line without journeys is not written, and its rows are passed over.
      for (; !next.done && next.value.line_id <= lineId; next = await rows.next())
        if (next.value.line_id === lineId) yield next.value as Row;
    };
  }

  all<Name extends keyof typeof SHARED>(name: Name): AsyncIterable<Rows[Name]> {
    return this.list(SHARED[name]);
  }

  byLine<Name extends keyof typeof BY_LINE>(name: Name): ByLine<Rows[Name]> {
    return this.listByLine(BY_LINE[name]);
  }

  /** Passes the journeys on, and tells how far they have come. */
  async counting<Row>(journeys: ByLine<Row>): Promise<ByLine<Row>> {
    const { progress } = this;
    const total = await this.database.count('journeys');
    let done = 0;
    return async function* (lineId: string): AsyncGenerator<Row> {
      for await (const journey of journeys(lineId)) {
        if (done++ % 100 === 0) progress(`${figure(done - 1)} of ${counted(total, 'journey')}`);
        yield journey;
      }
    };
  }
}
