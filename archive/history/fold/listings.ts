// A listing is all the legs of one dump, and is named by a digest. It is whole while it has a file of its own.
// Folding replaces that file by a step, which has only the events: what the dump changed. To unfold is the reverse.
import type { Database } from '../../../base/database.js';
import { readSql } from '../../../base/package.js';
import { selectColumns, storedColumns } from '../columns.js';
import type { HistoryFolder } from '../folder.js';
import { Series, type Step } from '../steps.js';

/** Points the view `stored_events` at the files of a series of steps, or at those of only some of them. */
export async function showStoredEvents(
  database: Database,
  history: HistoryFolder,
  series: readonly Step[],
  wanted = series,
): Promise<void> {
  const files = wanted.map(({ file }) => file);
  await history.showFiles(database, 'changes', files);
  await database.runFile('archive/history/fold/step_positions.sql', { listings: series.map(({ listing }) => listing) });
}

/**
 * Gives all the legs of a dump. A new dump has them in one file. For one that has been folded, they are worked out from
 * the steps up to its own. So a history can be folded again, as by a new release, without the dumps themselves.
 */
export class Listings {
  /** For each listing that has been worked out from steps, what to select its legs from. */
  private readonly unfolded = new Map<string, string>();

  constructor(
    private readonly database: Database,
    private readonly history: HistoryFolder,
  ) {}

  private isWhole(listing: string): boolean {
    return this.history.has(this.history.listingFile(listing));
  }

  /** Works out those listings that are not whole. It starts with the last, whose series has most of the others. */
  async unfold(listings: readonly string[]): Promise<void> {
    const series = new Series(this.history.steps);
    for (const listing of listings.toReversed()) {
      if (this.unfolded.has(listing) || this.isWhole(listing)) continue;
      const steps = series.upTo(listing);
      if (!steps) throw new Error(`The history has lost the listing ${listing}.`);
      const table = `periods_${listing}`;
      await showStoredEvents(this.database, this.history, steps);
      await this.database.run(`create temp table ${table} as ${readSql('archive/history/fold/listed_periods.sql')}`);
      for (const [index, step] of steps.entries()) {
        const position = index + 1;
        const isListed = `position <= ${position} and coalesce(until > ${position}, true)`;
        this.unfolded.set(step.listing, `${table} where ${isListed}`);
      }
    }
  }

  /** Shows the legs of a listing as the view `dump_legs`. It must be whole, or have been unfolded. */
  async show(listing: string): Promise<void> {
    const source = this.unfolded.get(listing) ?? this.history.rowsOf('listings', [this.history.listingFile(listing)]);
    const legs = selectColumns(storedColumns('listings'), source);
    await this.database.run(`create or replace temp view dump_legs as ${legs}`);
  }
}
