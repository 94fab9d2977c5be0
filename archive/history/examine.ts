// Finds the files of a history that are missing or damaged. It changes nothing on disk.
import { existsSync } from 'node:fs';
import type { Database } from '../../base/database.js';
import { digestFile } from '../../base/digest.js';
import { type Contents, readContents } from './contents.js';
import { HISTORY_FORMAT, type HistoryFolder } from './folder.js';
import { loadRecords, type Recorded } from './records.js';
import { ALL_VALUES, unreadable } from './unreadable.js';

export interface Fault {
  /** Its path in the history. */
  file: string;
  fault: 'missing' | 'damaged';
}

export interface Examined {
  /** The faults in the files that hold dumps. */
  faults: Fault[];
  /** The faults in the list of those files, without which a missing one may go unnoticed. */
  listFaults: Fault[];
  lists: Contents[];
  records: Recorded[];
}

/** The folders that a fold leaves its result in. */
export const FOLDED_TABLES = ['dumps', 'changes', 'verdicts'];

/** Whether a file is named for its dump. Format 1 had one such in legs/ too. */
export const isRecordFile = (file: string): boolean => /^(dumps|_new_dumps|legs)\//.test(file);

/** A file is sound if it is as any list has it, since a newer list from a shard may stand beside an older one. */
function listedFaults(history: HistoryFolder, lists: Contents[], listed: Set<string>): Fault[] {
  return [...listed].flatMap((file): Fault[] => {
    if (!existsSync(history.path(file))) return [{ file, fault: 'missing' }];
    const digest = digestFile(history.path(file));
    return lists.some(({ files }) => files[file] === digest) ? [] : [{ file, fault: 'damaged' }];
  });
}

/** A file that is in no list has no known digest. It is new, or from an earlier format, and is tried by reading it. */
async function unlistedFaults(database: Database, history: HistoryFolder, listed: Set<string>): Promise<Fault[]> {
  const damaged: string[] = [];
  for (const table of [...FOLDED_TABLES, '_new_dumps', '_new']) {
    const files = history.files(table).filter((file) => !listed.has(file));
    // Whole listings are large, and the fold reads all of each in any case.
    const what = table === '_new' ? 'count(*)' : ALL_VALUES;
    damaged.push(...(await unreadable(database, history, files, what)));
  }
  return damaged.map((file) => ({ file, fault: 'damaged' }));
}

/** What is wrong with each dump of format 1 that could not be migrated. Its two files then both count as unsound. */
async function format1Faults(database: Database, history: HistoryFolder): Promise<Fault[]> {
  const faults: Fault[] = [];
  for (const legs of history.files('legs')) {
    const record = legs.replace('legs', 'dumps');
    const damaged = await unreadable(database, history, [legs], ALL_VALUES);
    faults.push(...damaged.map((file): Fault => ({ file, fault: 'damaged' })));
    if (!existsSync(history.path(record))) faults.push({ file: record, fault: 'missing' });
    history.unsound.add(legs).add(record);
  }
  return faults;
}

/** Puts the files that have faults in `history.unsound`, and loads the other records. */
export async function examine(database: Database, history: HistoryFolder): Promise<Examined> {
  history.unsound.clear();
  const { lists, damaged } = readContents(history);
  const listed = new Set(lists.flatMap(({ files }) => Object.keys(files)));
  const all = [...listedFaults(history, lists, listed), ...(await unlistedFaults(database, history, listed))];
  all.push(...(await format1Faults(database, history)));
  for (const { file } of all) history.unsound.add(file);
  const records = await loadRecords(database, history);
  // A record that was not loaded is of format 1, and has lost its legs.
  const loaded = new Set(records.map(({ file }) => file));
  for (const record of history.files('dumps').filter((file) => !loaded.has(file) && !listed.has(file))) {
    all.push({ file: record.replace('dumps', 'legs'), fault: 'missing' });
    history.unsound.add(record);
  }
  // Only a list can tell that a step's verdict is lost, so without one each step is made again.
  if (!lists.some(({ isFolded }) => isFolded) && records.some(({ is_new }) => !is_new))
    for (const step of history.steps) history.unsound.add(history.verdictFile(step));

  const redone = records.flatMap(({ dump, replaces, is_new }) => (is_new ? [dump, replaces ?? dump] : []));
  const isReplaced = (file: string): boolean =>
    /^(dumps|legs)\//.test(file) && redone.some((dump) => history.isRecordOf(file, dump));
  // Other files that are in no list are left over. They count only if a dump's legs are nowhere else.
  const faults = all.filter(({ file }) => (listed.has(file) || isRecordFile(file)) && !isReplaced(file));

  const listFaults: Fault[] = damaged.map((file) => ({ file, fault: 'damaged' }));
  const needsList = history.found === HISTORY_FORMAT && records.some(({ is_new }) => !is_new);
  if (needsList && lists.length + damaged.length === 0) listFaults.push({ file: '_contents/*.json', fault: 'missing' });
  return { faults, listFaults, lists, records };
}
