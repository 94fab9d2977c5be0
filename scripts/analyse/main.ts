// Is run by the build. It saves which tables each SQL file of the stages reads, and when that file gives no rows.
import { writeFileSync } from 'node:fs';
import { withDatabase } from '../../base/database.js';
import { readSql } from '../../base/package.js';
import { allTables } from '../../base/table-definitions.js';
import { INPUT_FORMATS } from '../../formats/formats.js';
import { ANALYSES, type Analysis, keyOf } from '../../pipeline/analysed-sql.js';
import { tablesReadBy } from '../../pipeline/lineage.js';
import { stagesFor } from '../../stages/stages.js';
import { Emptiness } from './empty-if.js';

const files = new Set(INPUT_FORMATS.flatMap((format) => stagesFor(format)).flatMap(({ sql = [] }) => sql));
const queries = [...files].map(readSql);
const tables = allTables().map(({ name }) => name);
const analyses: Record<string, Analysis> = {};

await withDatabase({}, async (database) => {
  const emptiness = await Emptiness.open(database);
  for (const [index, reads] of (await tablesReadBy(database, queries, tables)).entries()) {
    const query = queries[index] ?? '';
    analyses[keyOf(query)] = { ...reads, emptyIf: await emptiness.of(query) };
  }
});
writeFileSync(ANALYSES, JSON.stringify(analyses));
