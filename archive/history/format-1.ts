import type { Database } from '../../base/database.js';
import type { HistoryFolder } from './folder.js';
import { addDump, FACTS_TABLE } from './write.js';

/** Format 1 kept each dump's whole listing in `legs/`. */
export const hasFormat1 = (history: HistoryFolder): boolean => history.files('legs').length > 0;

/** Makes new listings of those. If it is killed, it can be done again. */
export async function migrateFormat1(database: Database, history: HistoryFolder): Promise<void> {
  for (const legs of history.files('legs')) {
    const record = legs.replace('legs', 'dumps');
    if (history.has(record)) {
      await database.run(`
        ${FACTS_TABLE};
        create or replace temp table old_record as from ${history.scan([record])};
        insert into facts by name select dump, dump_time, missing_airports, [] as uncovered_airports from old_record;
        create or replace temp table listing as
        select flight, date, origin, destination, departs_at::timestamp as departs_at, arrives_at::timestamp as arrives_at, is_cancelled, airline, suffix, journey_id
        from ${history.scan([legs])};
        create or replace temp view departures as
        select departs_at, origin from listing
        union all by name (select unnest([first_departure, last_departure])::timestamp as departs_at from old_record except select departs_at from listing)`);
      await addDump(database, history, record);
    }
    history.remove(legs);
  }
}
