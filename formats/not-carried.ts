// What a reader finds in its input and has no place for in the timetable. For what a writer leaves out, see carried/.
import type { Database } from '../base/database.js';

/** How many there are of each thing, by a name such as `fare_rules.txt` or `Route/ShortName`. */
export type NotCarried = Map<string, number>;

export const storeNotCarried = (database: Database, notCarried: NotCarried): Promise<void> =>
  database.insert(
    'source.not_carried',
    [...notCarried].map(([what, total]) => ({ what, total })),
  );
