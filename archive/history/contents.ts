// The list of the files that a history should have, each with its digest. It is a file of _contents/, which is named by
// its own digest. So the histories of several shards can be copied into one folder, which then has a list from each.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { digestText } from '../../base/digest.js';
import { writeWhole } from '../../base/files/whole-file.js';
import { HISTORY_FORMAT, type HistoryFolder } from './folder.js';

export interface Contents {
  /** Whether the files are the result of one fold in this format, and so can be read as they are. */
  isFolded: boolean;
  /** The digest of each file, by its path in the history. */
  files: Record<string, string>;
}

const fileOf = (text: string): string => `_contents/${digestText(text)}.json`;

function listFiles(history: HistoryFolder): string[] {
  const folder = history.path('_contents');
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => /^\w+\.json$/.test(name)).map((name) => `_contents/${name}`);
}

/** The lists that are whole, and the files of those that are not. */
export function readContents(history: HistoryFolder): { lists: Contents[]; damaged: string[] } {
  const lists: Contents[] = [];
  const damaged: string[] = [];
  for (const file of listFiles(history)) {
    const text = readFileSync(history.path(file), 'utf8');
    if (fileOf(text) === file) lists.push(JSON.parse(text));
    else damaged.push(file);
  }
  return { lists, damaged };
}

/** Makes this the history's only list. */
export async function writeContents(history: HistoryFolder, { isFolded, files }: Contents): Promise<void> {
  const sorted = Object.fromEntries(Object.entries(files).sort(([a], [b]) => (a < b ? -1 : 1)));
  const text = `${JSON.stringify({ format: HISTORY_FORMAT, isFolded, files: sorted }, null, 2)}\n`;
  await writeWhole(history.path(fileOf(text)), text);
  for (const file of listFiles(history)) if (file !== fileOf(text)) history.remove(file);
  await history.create();
}
