// Reads the index.json that an earlier command wrote about many deliveries.
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { badInput, newerFormat, unreadable } from '../../base/failure.js';
import { INDEX_FORMAT, type ManyReport } from './result.js';

export const INDEX_FILES = { json: 'index.json', html: 'index.html', junit: 'index.junit.xml' } as const;

export interface StoredIndex extends ManyReport {
  /** The folder that it is in. */
  folder: string;
}

/** The folder of an index, given that folder or one of the index's files. Any other path gives nothing. */
export function indexFolderOf(path: string): string | undefined {
  const folder = Object.values<string>(INDEX_FILES).includes(basename(path)) ? dirname(path) : path;
  return existsSync(join(folder, INDEX_FILES.json)) ? folder : undefined;
}

function parsed(path: string): Partial<ManyReport> | undefined {
  try {
    return JSON.parse(readFileSync(path, 'utf8'));
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw unreadable(path, error);
  }
}

export function readIndex(folder: string): StoredIndex {
  const path = join(folder, INDEX_FILES.json);
  const index = parsed(path);
  if (Number(index?.format) > INDEX_FORMAT && index?.checkedAt)
    throw newerFormat(path, Number(index.format), INDEX_FORMAT);
  const isWhole =
    typeof index?.checkedAt === 'string' &&
    Array.isArray(index.deliveries) &&
    index.deliveries.every((each) => typeof each?.name === 'string' && typeof each.path === 'string');
  if (!isWhole)
    throw badInput(`${path} was not written by rutefly, or is damaged. Move it away, or name another folder.`);
  return { ...(index as ManyReport), folder };
}
