// The load stage: stores the reference tables and the input's rows, as they are written, in the source store.
// The source store is the workspace's DuckDB file for input. The reference tables are those that the settings name,
// such as airports and airlines. `dump` is the input's path, whatever its format.
import { resolve } from 'node:path';
import type { Database } from '../../base/database.js';
import { badInput } from '../../base/failure.js';
import { passedOver, withBundle } from '../../base/files/bundle.js';
import { formatNamed, type InputFormat, readerOf } from '../../formats/formats.js';
import type { Read } from '../../formats/reader.js';
import { type TableNote, UNKNOWN_COLUMN } from '../../formats/reference/unknown-columns.js';
import type { StageContext, StageRecord, StageResult } from '../../pipeline/stage.js';
import type { Settings } from '../../settings/definitions.js';
import { storeReference } from './reference.js';
import { RIVAL_QUAY } from './register-quays.js';
import { hasOlderRows, type LoadFacts } from './stage.js';

type Loaded = StageResult<LoadFacts>;

const loaded = (
  format: InputFormat,
  { rows, files, warnings, ...read }: Read,
  more: Partial<LoadFacts> = {},
): Loaded => ({
  warnings,
  rowsIn: rows,
  rowsOut: rows,
  facts: { format: format.name, ...read, files: files.length, passedOver: [], ...more },
});

/** The last result again, with a warning if the code that read those rows has changed since. */
function lastResult(format: InputFormat, last: StageRecord): Loaded {
  const { rowsIn, rowsOut, facts, warnings: earlier = [] } = last as Loaded;
  const warnings = earlier.filter(({ kind }) => kind !== 'older_rows');
  if (hasOlderRows(format, last)) {
    const subject = facts.dump ?? 'the input';
    const message = `The stored rows were read by an earlier version of rutefly, and ${subject} has since been moved or changed. To read it again: rutefly run DUMP`;
    warnings.push({ kind: 'older_rows', subject, message });
  }
  return { rowsIn, rowsOut, facts, warnings };
}

/** The result of a run that is given no input, and so keeps the rows that the source store has. */
async function keptInput(format: InputFormat, database: Database, { last }: StageContext): Promise<Loaded> {
  if (last) return lastResult(format, last);
  const stored = await (await readerOf(format)).describeStored?.(database);
  if (stored) return loaded(format, stored);
  throw badInput("The ledger has no record of this workspace's input.\nLoad it again with: rutefly run DUMP");
}

const UNUSED_TABLE = 'unused_table';

/** Extra flights are added to a dump of flights, which may be one input of a merge, and to no other input. */
function unusedExtraFlights(facts: LoadFacts, { extraFlights }: Settings): TableNote[] {
  const inputs = facts.inputs ?? [facts];
  if (!extraFlights || inputs.some(({ format }) => formatNamed(format).holds === 'flights')) return [];
  const message = `No row of ${extraFlights} gives a flight: extra flights are added only to Avinor's flight data.`;
  return [{ kind: UNUSED_TABLE, subject: extraFlights, message }];
}

function unusedTransfers(facts: LoadFacts, { transfers }: Settings): TableNote[] {
  if (!transfers || facts.inputs) return [];
  const message = `No row of ${transfers} gives a transfer: they are added only to a merge of several inputs.`;
  return [{ kind: UNUSED_TABLE, subject: transfers, message }];
}

/** The tables are read again in each run, so the notes on them replace those of an earlier run. */
function withTableNotes(result: Loaded, tableNotes: TableNote[], settings: Settings): Loaded {
  const others =
    result.warnings?.filter(({ kind }) => ![UNKNOWN_COLUMN, UNUSED_TABLE, RIVAL_QUAY].includes(kind)) ?? [];
  const unused = [...unusedExtraFlights(result.facts, settings), ...unusedTransfers(result.facts, settings)];
  return { ...result, warnings: [...tableNotes, ...unused, ...others] };
}

export async function run(context: StageContext, format: InputFormat): Promise<Loaded> {
  const { dump, settings } = context;
  const [reader, database] = await Promise.all([readerOf(format), context.stores('source')]);
  const tableNotes = await storeReference(database, settings);
  if (!dump) return withTableNotes(await keptInput(format, database, context), tableNotes, settings);
  const result = await withBundle(dump, async (bundle) => {
    const { alsoRead = [], ...read } = await reader.load(bundle, database, context.progress);
    return loaded(format, read, { passedOver: passedOver(bundle, [...read.files, ...alsoRead]), dump: resolve(dump) });
  });
  return withTableNotes(result, tableNotes, settings);
}
