// Ends a fold: lists the files that the history now consists of, and only then removes those that they replace.
// If the process is killed on the way, the next backfill finds every dump, under its old files or its new ones.
import { closeSync, fsyncSync, mkdirSync, openSync, renameSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { DAY } from '../../base/dates.js';
import { digestFile } from '../../base/digest.js';
import { writeContents } from './contents.js';
import { type Examined, FOLDED_TABLES, isRecordFile } from './examine.js';
import type { HistoryFolder } from './folder.js';
import type { Recorded } from './records.js';
import type { Step } from './steps.js';

/** A power cut must not leave a new file empty when the old one is gone. */
function flush(path: string): void {
  const file = openSync(path, 'r+');
  try {
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}

/** Gives a history that has no list of its files one, from those that it has now. */
export async function listAsItIs(history: HistoryFolder): Promise<void> {
  const files = FOLDED_TABLES.flatMap((table) => history.files(table));
  const digests = files.map((file) => [file, digestFile(history.path(file))]);
  await writeContents(history, { isFolded: false, files: Object.fromEntries(digests) });
}

/** A listing that no step replaces is left for a day, since a worker may be about to write its record. */
function removeListings(history: HistoryFolder, steps: readonly Step[]): void {
  const folded = new Set(steps.map(({ listing }) => history.listingFile(listing)));
  const isAbandoned = (file: string): boolean =>
    (statSync(history.path(file), { throwIfNoEntry: false })?.mtimeMs ?? 0) < Date.now() - DAY;
  for (const file of history.files('_new')) if (folded.has(file) || isAbandoned(file)) history.remove(file);
}

/** Makes these steps, and the examined records but those of the `forgotten` dumps, the whole history. */
export async function commit(
  history: HistoryFolder,
  { records, lists }: Examined,
  steps: readonly Step[],
  forgotten: string[],
): Promise<void> {
  const absent = steps.find(({ file }) => !history.has(file));
  if (absent) throw new Error(`The fold did not write ${absent.file}.`);
  const kept = records.filter(({ dump, is_replaced }) => !is_replaced && !forgotten.includes(dump));
  const placeOf = ({ dump, dump_date }: Recorded): string => history.recordFile(dump, dump_date);
  const stepFiles = [...steps.map(({ file }) => file), ...history.verdictFilesOf(steps)];
  const sources = new Map([
    ...kept.map((record) => [placeOf(record), record.file] as const),
    ...stepFiles.map((file) => [file, file] as const),
  ]);
  const files: Record<string, string> = {};
  for (const [place, source] of sources) {
    files[place] = digestFile(history.path(source));
    if (!lists.some((list) => list.files[place] === files[place])) flush(history.path(source));
  }
  await writeContents(history, { isFolded: true, files });

  // Records go first, so that none is ever left without its legs.
  const inUse = new Set([...sources.keys(), ...sources.values()]);
  const old = [...records.map(({ file }) => file), ...history.unsound, ...history.files('changes')];
  const unused = [...old, ...history.files('verdicts')].filter((file) => !inUse.has(file));
  for (const file of unused.filter(isRecordFile)) history.remove(file);
  for (const [place, source] of sources) {
    if (place === source) continue;
    mkdirSync(dirname(history.path(place)), { recursive: true });
    renameSync(history.path(source), history.path(place));
  }
  for (const file of unused.filter((each) => !isRecordFile(each))) history.remove(file);
  history.unsound.clear();
  removeListings(history, steps);
}
