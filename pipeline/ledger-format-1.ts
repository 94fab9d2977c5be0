// The ledger is a workspace's record of its runs, publications and polls. In format 1 it was one LMDB database, and in
// format 2 it is JSON files. This reads a ledger of format 1, and gives the files that it would be in format 2.
import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { broken } from '../base/failure.js';
import { parseJsonLines, toJsonLines } from '../base/files/json-lines.js';
import { damagedLedger } from './ledger-damage.js';

type Entry = [key: string, value: unknown];

/** The text of each file, by its name. */
export type LedgerFiles = ReadonlyMap<string, string>;

/** The exit status by which the script below says that LMDB refused the file. */
const UNREADABLE = 2;
/** A script that prints each key and value of the database in its working folder, as a line of JSON. */
const PRINT_ENTRIES = `
  const { open } = require(process.argv[1]);
  try {
    for (const { key, value } of open({ path: '.', noSubdir: false, encoding: 'json', readOnly: true }).getRange())
      process.stdout.write(JSON.stringify([String(key), value]) + '\\n');
  } catch {
    process.exitCode = ${UNREADABLE};
  }`;

/**
 * Reads a copy of the database, since LMDB writes a lock file beside it. Another process does the reading, since a
 * damaged database crashes its reader.
 */
function readEntries(folder: string): Entry[] {
  const copy = mkdtempSync(join(tmpdir(), 'rutefly-ledger-'));
  try {
    copyFileSync(join(folder, 'data.mdb'), join(copy, 'data.mdb'));
    const args = ['--eval', PRINT_ENTRIES, createRequire(import.meta.url).resolve('lmdb')];
    const { status, signal, stdout, stderr, error } = spawnSync(process.execPath, args, {
      cwd: copy,
      maxBuffer: Number.POSITIVE_INFINITY,
    });
    if (status === 0) return [...parseJsonLines<Entry>(stdout)];
    if (status === UNREADABLE || /^SIG(BUS|SEGV|ABRT|FPE|ILL|TRAP)$/.test(signal ?? ''))
      throw damagedLedger(folder, 'data.mdb cannot be read');
    const cause = error?.message ?? signal ?? /^\w*Error.*/m.exec(String(stderr))?.[0] ?? `exit status ${status}`;
    throw broken(`The process that reads the ledger in ${folder} failed (${cause}).\nThe ledger is unchanged.`);
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}

/** The entries whose keys start with a prefix, without that prefix. */
const below = (prefix: string, entries: Entry[]): Entry[] =>
  entries.filter(([key]) => key.startsWith(prefix)).map(([key, value]) => [key.slice(prefix.length), value]);

/** The entries that say how far the recording of real time (`watch`) has come, grouped by their kind. */
const progressIn = (entries: Entry[]): Record<'cursors' | 'polls' | 'replayed', object> => ({
  cursors: Object.fromEntries(below('watch/cursor/', entries)),
  polls: Object.fromEntries(below('watch/poll/', entries)),
  replayed: Object.fromEntries(below('watch/replayed/', entries)),
});

function asFiles(entries: Entry[]): LedgerFiles {
  const values = new Map(entries);
  const runs = below('run/', entries);
  const pending = values.get('watch/pending') as { file: string; marks: object } | undefined;
  const documents = {
    format: { format: values.get('format') ?? 1 },
    contents: values.get('contents'),
    'last-run': runs.at(-1)?.[1],
    'last-job': values.get('export/last'),
    'last-successful-job': values.get('export/last-success'),
    'watch-cursors': Object.fromEntries(below('watch/cursor/', entries)),
    'watch-pending': pending && { file: pending.file, progress: progressIn(Object.entries(pending.marks)) },
    'watch-seen': values.get('watch/seen'),
  };
  const lists = {
    runs,
    publications: below('publication/', entries),
    polls: below('watch/poll/', entries),
    replayed: below('watch/replayed/', entries),
  };
  const files = new Map<string, string>();
  for (const [name, value] of Object.entries(documents))
    if (value && Object.keys(value).length > 0) files.set(`${name}.json`, toJsonLines([value]));
  for (const [name, list] of Object.entries(lists))
    if (list.length > 0) files.set(`${name}.jsonl`, toJsonLines(list.map(([key, value]) => ({ key, value }))));
  return files;
}

/** The last reading is kept, since a command looks at its ledger several times and each reading starts a process. */
let lastRead: { version: string; files: LedgerFiles } | undefined;

/** Undefined if the folder has no ledger of format 1, or if another process has just converted it. */
export function readFormat1(folder: string): LedgerFiles | undefined {
  const path = resolve(folder, 'data.mdb');
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.size) return undefined;
  const version = `${path} ${stats.size} ${stats.ctimeMs}`;
  try {
    if (lastRead?.version !== version) lastRead = { version, files: asFiles(readEntries(folder)) };
    return lastRead.files;
  } catch (error) {
    if (statSync(path, { throwIfNoEntry: false })) throw error;
    return undefined;
  }
}

export function removeFormat1(folder: string): void {
  // `turn` is a lock under which earlier releases opened and closed the database. The other two are LMDB's own.
  for (const name of ['turn', 'lock.mdb', 'data.mdb']) rmSync(join(folder, name), { recursive: true, force: true });
  lastRead = undefined;
}
