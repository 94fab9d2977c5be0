// Mends the references of an input that find nothing as they are written, where just one id can be meant.
import type { Database } from '../../base/database.js';
import { withoutStore } from '../../base/table-definitions.js';
import { counted } from '../../base/wording.js';
import { applyRenames } from '../own-objects.js';
import type { ReadWarning } from '../reader.js';
import { findUnknownIds } from './find.js';
import { type ReferenceRules, referringColumns } from './rules.js';

interface Mended {
  referrer: string;
  referent: string;
  rows: number;
  example: string;
}

const MENDED = `
  select referrer, referent, sum(total)::integer as rows, min(concat('"', id, '", which is read as ', meant_id)) as example
  from unknown_ids where meant_id is not null group by all order by all`;

function warningOf({ referrer, rows, example }: Mended): ReadWarning {
  const message = `${referrer} has ${counted(rows, 'reference')} with an inexact id, such as ${example}. No other id fits.`;
  return { kind: 'mended_reference', subject: referrer, message };
}

/** Corrects the source store, and gives a warning for each column that had such references. */
export async function mendReferences(database: Database, rules: ReferenceRules): Promise<ReadWarning[]> {
  if (!(await findUnknownIds(database, rules))) return [];
  const mended = (await database.rows(MENDED)) as Mended[];
  for (const referent of new Set(mended.map((each) => each.referent))) {
    await database.run(`
      create or replace temp table renames as select distinct id as old_id, '' as in_file, meant_id as new_id
      from unknown_ids where meant_id is not null and referent = '${referent}'`);
    // An id means the same in every column and file.
    const columns = referringColumns({ ...rules, repeats: [] }).filter(({ table }) => withoutStore(table) === referent);
    for (const column of columns) await database.run(applyRenames(column.from, column, "''"));
  }
  return mended.map(warningOf);
}
