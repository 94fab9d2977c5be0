import type { Database } from '../base/database.js';

/** How many there are of each thing in an input that has no place in the timetable tables. */
export type NotCarried = Map<string, number>;

export const storeNotCarried = (database: Database, notCarried: NotCarried): Promise<void> =>
  database.insert(
    'source.not_carried',
    [...notCarried].map(([what, total]) => ({ what, total })),
  );
