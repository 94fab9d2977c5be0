import { afterAll } from 'vitest';
import { Database } from '../../../base/database.js';
import { compareTimetables, SIDES } from '../../../timetable/compare/compare.js';
import { insertsOf, timetableIn } from '../../support/sql.js';

// The files in timetable/compare are the steps of one comparison, which pass hashes to each other. So a test gives two timetables, the
// whole comparison is run, and the test reads the table that its file fills. Several tests share each run.

const databases = [];

afterAll(() => {
  for (const database of databases) database.close();
});

/** Compares two timetables when first asked to, and gives the database. `tablesOf` gives the rows of a side. */
export function comparison(tablesOf, filter = {}, skipped = []) {
  let done = null;
  async function compare() {
    const database = await Database.open({ cores: 1 });
    databases.push(database);
    for (const side of SIDES) {
      await database.run(`attach ':memory:' as ${side}; begin; ${timetableIn(side)}`);
      const given = Object.entries(tablesOf(side)).map(([table, rows]) => [`${side}.${table}`, rows]);
      await database.run(`${await insertsOf(database, Object.fromEntries(given))} commit`);
    }
    await compareTimetables(database, filter, skipped, () => {});
    return database;
  }
  return () => {
    done ??= compare();
    return done;
  };
}

export const OWNERS = {
  dataset: { codespace: 'T', time_zone: 'Europe/Oslo', language: 'no', has_own_stops: true },
  authorities: { id: 'T:Authority:A', name: 'County' },
  operators: { id: 'T:Operator:O', name: 'Buses' },
  networks: { id: 'T:Network:N', name: 'Coast', authority_id: 'T:Authority:A' },
};
export const OWNED = { mode: 'bus', operator_id: 'T:Operator:O', network_id: 'T:Network:N' };
