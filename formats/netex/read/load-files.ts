// Loads the files of a NeTEx delivery into the source tables. Several threads read them into files of rows, which
// DuckDB then stores in the order of the delivery. So the tables are the same with any number of threads.
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import type { Database } from '../../../base/database.js';
import { BYTES_PER_THREAD, batchesOfFiles } from '../../../base/files/batches.js';
import { type Bundle, type Member, sizeOf } from '../../../base/files/member.js';
import { removeInBackground } from '../../../base/files/scratch.js';
import { packagePath } from '../../../base/package.js';
import { rowsInFiles } from '../../../base/row-file.js';
import { sideBySide } from '../../../base/side-by-side.js';
import type { TableDefinition } from '../../../base/table-definitions.js';
import { runJob } from '../../../base/thread-pool.js';
import { figure, listed } from '../../../base/wording.js';
import type { NotCarried } from '../../not-carried.js';
import { type Batch, type ReadBatch, type Reading, readBatch } from './read-batch.js';
import { allVersions, type LowerVersions } from './versions.js';

export interface Delivery {
  bundle: Bundle;
  /** The files to read. */
  members: Member[];
  tables: TableDefinition[];
}

export type Loaded = Omit<ReadBatch, 'files' | 'rowIds'>;

/** `lines` for source.netex_lines. */
const shortNameOf = ({ name }: TableDefinition): string => name.replace(/^source\.(netex_)?/, '');

function batchesOf({ bundle, members }: Delivery): Batch[] {
  const wanted = new Set(members);
  const files = bundle.members.flatMap((member, index) => (wanted.has(member) ? { index, size: member.size } : []));
  return batchesOfFiles(files).map((batch, before) => ({
    number: before + 1,
    indexes: batch.map(({ index }) => index),
    size: sizeOf(batch),
  }));
}

function readAll(
  delivery: Delivery,
  reading: Reading,
  cores: number,
  progress: (text: string) => void,
): Promise<ReadBatch[]> {
  const { bundle, members } = delivery;
  const threads = Math.max(1, Math.min(cores, Math.floor(sizeOf(members) / BYTES_PER_THREAD)));
  let rows = 0;
  return runJob<Batch, ReadBatch>(
    {
      tasks: batchesOf(delivery),
      sizeOf: ({ size }) => size,
      describe: (batch) =>
        `reading ${listed(batch.indexes.map((index) => reading.names[index] as string))} of ${bundle.path}`,
      perform: (batch, report) => readBatch(batch, bundle.members, reading, report),
      worker: { script: packagePath('dist/formats/netex/read/worker.js'), data: reading },
      report(more: number): void {
        rows += more;
        progress(`${figure(rows)} rows`);
      },
    },
    threads,
  );
}

/** Each batch has counted its row ids from 1. They are moved past those of the batches before it. */
async function storeTable(database: Database, table: TableDefinition, batches: ReadBatch[]): Promise<void> {
  let rowIds = 0;
  const files = batches.flatMap((batch) => {
    const file = batch.files.get(shortNameOf(table));
    const rowIdsBefore = rowIds;
    rowIds += batch.rowIds;
    return file ? { ...file, rowIdsBefore } : [];
  });
  const shift = `[${files.map(({ rowIdsBefore }) => rowIdsBefore)}][file_index::integer + 1]`;
  const values = table.columns.map(({ name }) =>
    name.endsWith('row_id') ? `${name}::integer + ${shift}` : `"${name}"`,
  );
  await database.run(`insert into ${table.name} select ${values} from (${rowsInFiles(files, table.columns)})`);
}

function together(batches: ReadBatch[]): Loaded {
  const notCarried: NotCarried = new Map();
  for (const batch of batches)
    for (const [what, total] of batch.notCarried) notCarried.set(what, (notCarried.get(what) ?? 0) + total);
  return {
    rows: batches.reduce((total, { rows }) => total + rows, 0),
    hasLooseAxes: batches.some(({ hasLooseAxes }) => hasLooseAxes),
    notCarried,
    severalVersions: allVersions(batches.map(({ severalVersions }) => severalVersions)),
  };
}

export async function loadFiles(
  delivery: Delivery,
  database: Database,
  progress: (text: string) => void,
  lowerVersions?: LowerVersions,
): Promise<Loaded> {
  const { bundle, tables } = delivery;
  const columns = new Map(tables.map((table) => [shortNameOf(table), table.columns.map(({ name }) => name)]));
  const folder = mkdtempSync(join(database.scratch, 'rows-'));
  try {
    const reading = {
      path: bundle.path,
      names: bundle.members.map(({ name }) => name),
      folder,
      columns,
      lowerVersions,
    };
    const batches = await readAll(delivery, reading, database.workers, progress);
    const loaded = together(batches);
    progress(`storing ${figure(loaded.rows)} rows`);
    const filled = tables.filter((table) => batches.some(({ files }) => files.has(shortNameOf(table))));
    await sideBySide(database, filled, (own, table) => storeTable(own, table, batches));
    return loaded;
  } finally {
    removeInBackground(folder);
  }
}
