import { Database } from '../../base/database.js';
import { withBundle } from '../../base/files/bundle.js';
import { defineTables } from '../../base/table-definitions.js';
import { loadNetex } from '../../formats/netex/read/load.js';
import { type DatedTimetable, datedTimetable } from '../../timetable/dated.js';
import { readTimetable } from '../../timetable/read.js';
import { deriveTimetable } from './derive.js';
import { storeExtras } from './store-extras.js';

export interface ReadDelivery extends DatedTimetable {
  /** How many journeys were unusable, by reason. Those that are cancelled or have no dates are not among them. */
  unusable: Record<string, number>;
}

/** Reads a NeTEx delivery as `run` would, into stores that exist only in memory. */
export async function readDelivery(path: string): Promise<ReadDelivery> {
  const database = await Database.open();
  try {
    await database.run("attach ':memory:' as source; attach ':memory:' as target");
    for (const schema of ['netex', 'reference']) await defineTables(database, schema);
    await storeExtras(database, await withBundle(path, (bundle) => loadNetex(bundle, database)));
    await deriveTimetable(database, 'netex');
    const reasons = await database.rows<{ reason: string; total: number }>(
      "select reason, count(*) as total from target.left_out_journeys where reason not in ('cancelled', 'no_dates') group by all order by all",
    );
    return {
      ...(await datedTimetable(await readTimetable(database))),
      unusable: Object.fromEntries(reasons.map(({ reason, total }) => [reason, total])),
    };
  } finally {
    database.close();
  }
}
