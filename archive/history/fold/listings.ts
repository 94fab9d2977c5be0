import type { Database } from '../../../base/database.js';
import { type DumpRecord, type HistoryFolder, pathTo, type Step, stepsById } from '../folder.js';

/** A query of the rows of some steps, each with the position of its step in a path. */
export const eventsOf = (history: HistoryFolder, path: readonly Step[], steps = path): string => `
  select * exclude (listing, dump_date) replace (
    dump_time::timestamp as dump_time, departs_at::timestamp as departs_at, arrives_at::timestamp as arrives_at,
    old_departs_at::timestamp as old_departs_at, old_arrives_at::timestamp as old_arrives_at
  )
  from ${history.scan(steps.map(({ file }) => file))}
  join (select unnest(listings) as listing, generate_subscripts(listings, 1) as position from (select ${JSON.stringify(path.map(({ listing }) => listing)).replaceAll('"', "'")} as listings)) using (listing)`;

/** Gives the legs of a dump, from its whole listing or from the steps that it has been folded in, whatever dumps those had. */
export class Listings {
  private readonly byId: Map<string, Step>;
  /** The queries of those that have been worked out. */
  private readonly unfolded = new Map<string, string>();

  constructor(
    private readonly database: Database,
    private readonly history: HistoryFolder,
    private readonly steps: readonly Step[],
  ) {
    this.byId = stepsById(steps);
  }

  private pathOf(listing: string): Step[] | undefined {
    return this.steps.flatMap((step) => (step.listing === listing ? [pathTo(step, this.byId)] : [])).find(Boolean);
  }

  has = ({ listing }: DumpRecord): boolean =>
    this.history.has(this.history.wholeFile(listing)) || this.pathOf(listing) !== undefined;

  /** The last first, since its path has most of the others. */
  async prepare(dumps: readonly DumpRecord[]): Promise<void> {
    for (const { listing } of dumps.toReversed()) {
      if (this.unfolded.has(listing) || this.history.has(this.history.wholeFile(listing))) continue;
      const [path, table] = [this.pathOf(listing) ?? [], `spans_${listing}`];
      await this.database.run(`
        create temp table ${table} as
        select flight, date, origin, destination, departs_at, arrives_at, status = 'cancelled' as is_cancelled, airline, suffix, journey_id, position, until
        from (select *, lead(position) over (partition by flight, date, origin, turn order by position) as until from (${eventsOf(this.history, path)}))
        where is_listed order by date`);
      for (const [index, step] of path.entries())
        this.unfolded.set(
          step.listing,
          `(select * exclude (position, until) from ${table} where position <= ${index + 1} and coalesce(until > ${index + 1}, true))`,
        );
    }
  }

  legsOf = ({ listing }: DumpRecord): string =>
    this.unfolded.get(listing) ?? this.history.scan([this.history.wholeFile(listing)]);
}
