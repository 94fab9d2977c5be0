// Reads and writes each dump's result.json, from which a later backfill tells whether the dump must run again.
// `work` is the backfill's workspace. Shards are backfills that each do a share of one archive.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join, resolve, sep } from 'node:path';
import { sqlString } from '../../base/database.js';
import { EXIT, type ExitStatus, newerFormat } from '../../base/failure.js';
import { writeWhole } from '../../base/files/whole-file.js';
import type { TestResult } from '../../pipeline/data-tests.js';
import { BUNDLED, changeBetween } from '../../pipeline/fingerprint.js';
import type { Fingerprint, Warning } from '../../pipeline/stage.js';
import { showDuration } from '../../settings/kinds.js';
import type { RunSummary } from '../../stages/summary.js';
import type { ValidateFacts } from '../../stages/validate/stage.js';

const RESULT_FORMAT = 2;

/** What became of one dump. It is a file beside the dump's delivery, so that shards have no file in common. */
export interface DumpResult {
  /** What the result was made from, by name: the dump, the settings and the code. */
  fingerprint: Fingerprint;
  /** A digest of the names, sizes and times of the dump's files. While it is the same, the dump is not read again. */
  signature: string;
  /** The size of each file of its delivery, by its path in the workspace, with forward slashes. */
  files: Record<string, number>;
  /** Its record in the history, which may be from an earlier run than the last. */
  history?: HistoryEntry;
  failure?: { status: ExitStatus; message: string };
  summary?: { rows?: number; legs?: number; datedJourneys?: number; lines?: number; schema?: string; notes: string[] };
  /** What its last run found, as far as that came. */
  findings?: DumpFindings;
}

export interface HistoryEntry {
  /** The name that it has there, which is its old one just after a rename. */
  dump: string;
  /** The digest of its legs there. */
  listing?: string;
  /** A digest of all that it was made from. The user's own tables and tests have no part in that. */
  madeFrom: string;
}

export interface DumpTest extends Omit<TestResult, 'file'> {
  /** Whether it is the user's. */
  isOwn: boolean;
  /** The Parquet file of all its rows, by its path in the dump's folder. */
  rowsFile?: string;
}

export interface DumpFindings
  extends Pick<RunSummary, 'rows' | 'legs' | 'datedJourneys' | 'lines' | 'dropped' | 'isSynthetic'> {
  /** The date in the dump's path. */
  date?: string;
  verdict?: Pick<ValidateFacts, 'valid' | 'errors' | 'warnings' | 'schema' | 'profile'>;
  rules: { code: string; severity: string; count: number; is_expected: boolean; fault: string }[];
  notes: Warning[];
  /** The user's tests, and those of rutefly's that returned rows. The result of an earlier release has none. */
  tests?: DumpTest[];
  /** Set if only the user's tests failed. The history then has the dump, though it has no new delivery. */
  isHeldByTests?: boolean;
}

/** The folder of a dump's delivery, reports and result. */
export const folderOf = (work: string, name: string): string => join(work, 'deliveries', name);
const pathOf = (work: string, name: string): string => join(folderOf(work, name), 'result.json');

/** SQL for the name of the dump whose folder has the file in `column`, which is an absolute path. */
export const dumpOfPath = (work: string, column: string): string =>
  `split_part(${column}[len(${sqlString(resolve(work, 'deliveries') + sep)}) + 1:], '${sep}', 1)`;

/** Whether the file at a path in the workspace has the size that a result recorded. */
const isIntact = (work: string, files: DumpResult['files'], file: string): boolean =>
  file in files && statSync(join(work, file), { throwIfNoEntry: false })?.size === files[file];

/** The digests of the airports, airlines and authority of the first release, which did not mark them as bundled. */
const FIRST_BUNDLED = [
  '87c8ac5834fe5d61b4acdb03da440368',
  '4ccf18a201680771c1a79c37c6795fec',
  '3dceb46dd1dd4560f31590f2e396e507',
];

/** Format 1 had the dump's record in the history among its files, and one setting in milliseconds. */
function fromFormat1(result: DumpResult): DumpResult {
  const entries = Object.entries(result.files);
  const [record] = entries.find(([file]) => file.startsWith('history/')) ?? [];
  const age = 'the setting publish.maxFileAge';
  const milliseconds = Number(result.fingerprint[age]);
  const isFirstRelease = !(age in result.fingerprint);
  const parts = Object.entries(result.fingerprint).map(([part, digest]) => [
    part,
    isFirstRelease && FIRST_BUNDLED.includes(digest) ? BUNDLED + digest : digest,
  ]);
  return {
    ...result,
    fingerprint: { ...Object.fromEntries(parts), ...(milliseconds > 0 && { [age]: showDuration(milliseconds) }) },
    files: Object.fromEntries(entries.filter(([file]) => !file.startsWith('history/'))),
    history: record ? { dump: basename(record, '.parquet'), madeFrom: '' } : undefined,
  };
}

/** A dump's last result. Nothing if there is none, or if its file is damaged. */
export function readResult(work: string, name: string): DumpResult | undefined {
  let result: DumpResult & { format: number };
  try {
    result = JSON.parse(readFileSync(pathOf(work, name), 'utf8'));
  } catch {
    return undefined;
  }
  if (result.format > RESULT_FORMAT) throw newerFormat(pathOf(work, name), result.format, RESULT_FORMAT);
  if (!result.fingerprint || !result.files) return undefined;
  return result.format === 1 ? fromFormat1(result) : result;
}

/** The results of all dumps that a workspace has, by name. */
export function readResults(work: string): Map<string, DumpResult> {
  const deliveries = folderOf(work, '');
  const results = new Map<string, DumpResult>();
  for (const name of existsSync(deliveries) ? readdirSync(deliveries).sort() : []) {
    const result = readResult(work, name);
    if (result) results.set(name, result);
  }
  return results;
}

export const saveResult = (work: string, name: string, result: DumpResult): Promise<void> =>
  writeWhole(pathOf(work, name), `${JSON.stringify({ format: RESULT_FORMAT, ...result }, null, 2)}\n`);

/** Why a dump must run, or nothing if it is up to date. A bad dump is tried again only when something has changed. */
export function reasonToRun(
  work: string,
  name: string,
  last: DumpResult | undefined,
  now: Fingerprint,
  keepsStores: boolean,
): string | undefined {
  if (!last) return 'it is new';
  if (last.failure?.status === EXIT.broken) return 'its last run did not finish';
  const change = changeBetween(last.fingerprint, now);
  if (change) return change;
  // A failed run leaves the files of an earlier one, which it cannot make again.
  for (const file of last.failure ? [] : Object.keys(last.files))
    if (!isIntact(work, last.files, file)) return `${file} is missing or changed`;
  for (const { rowsFile } of last.findings?.tests ?? [])
    if (rowsFile && !existsSync(join(folderOf(work, name), rowsFile))) return `${rowsFile} is missing`;
  if (last.failure) return undefined;
  return keepsStores && !existsSync(join(folderOf(work, name), 'stores')) ? 'its stores were not kept' : undefined;
}
