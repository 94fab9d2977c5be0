// Makes the tables that the checks before publishing read. schemas/checks.sql describes them.
import { defineWithRows } from '../../../base/create-tables.js';
import type { Database } from '../../../base/database.js';
import { readSql } from '../../../base/package.js';
import { tableFilledBy } from '../../../base/sql-files.js';
import { readSchema } from '../../../base/table-definitions.js';
import { readLimits } from '../../../formats/reference/limits.js';
import type { OnNote } from '../../../formats/reference/unknown-columns.js';
import type { Settings } from '../../../settings/definitions.js';

/** Makes the tables, and fills only the limits. */
export async function defineChecks(database: Database, settings: Settings, onNote?: OnNote): Promise<void> {
  const own = settings['publish.limits'] ? readLimits(settings['publish.limits'], onNote) : [];
  const limits = own.map((row) => ({ ...row, handful: row.handful ?? settings['publish.handful'] }));
  await defineWithRows(database, 'checks', readSchema('schemas/checks.sql'), { limits });
  await database.run('create schema tests');
  await database.run(
    `insert into checks.limits from (${readSql('stages/publish/checks/limits.sql')}) anti join checks.limits using (day)`,
    {
      loss: settings['publish.maxLoss'] / 100,
      network_loss: settings['publish.maxNetworkLoss'] / 100,
      handful: settings['publish.handful'],
    },
  );
}

/** Fills the table that a SQL file is named after, in place of any rows that it has. */
function fillChecks(database: Database, file: string): Promise<void> {
  const table = `checks.${tableFilledBy(file)}`;
  return database.run(`truncate ${table}; insert into ${table} by name (${readSql(file)}\n)`);
}

export const countSubjects = (database: Database): Promise<void> =>
  fillChecks(database, 'stages/publish/checks/subjects.sql');

/** Compares the legs in `checks.offered` with those in `checks.kept`, as the rows of `checks.comparisons` say. */
export async function compareLegs(database: Database): Promise<void> {
  await fillChecks(database, 'stages/publish/checks/legs.sql');
  await countSubjects(database);
}

/** Chooses what each coming date is compared with, and compares the legs. */
export async function compareDeliveries(database: Database): Promise<void> {
  await fillChecks(database, 'stages/publish/checks/days.sql');
  await fillChecks(database, 'stages/publish/checks/comparisons.sql');
  await compareLegs(database);
}
