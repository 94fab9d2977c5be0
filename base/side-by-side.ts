import type { Database } from './database.js';
import { runSteps, type Step } from './step-order.js';

/**
 * Does `work` for each item, as many at a time as DuckDB has threads, each on a connection of its own. The results are
 * in the order of the items. Of several failures the first in that order is thrown, once no work is running.
 */
export async function sideBySide<Item, Result>(
  database: Database,
  items: readonly Item[],
  work: (database: Database, item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const steps = items.map((item, index): Step => {
    async function run(): Promise<void> {
      results[index] = await database.aside((own) => work(own, item));
    }
    return { name: String(index), reads: [], isLarge: () => false, run };
  });
  await runSteps(steps, database.threads);
  return results;
}
