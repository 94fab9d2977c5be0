import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { decodeBuffer } from 'encoding-sniffer';
import { badInput, unreadable } from '../failure.js';

const MAX_MEGABYTES = 5;

export const decodeText = (bytes: Buffer): string =>
  decodeBuffer(bytes, { defaultEncoding: isUtf8(bytes) ? 'utf-8' : 'windows-1252' });

/** Reads a small file that a person saved from an editor or a spreadsheet. */
export function readTextFile(path: string): string {
  try {
    if (statSync(path).size > MAX_MEGABYTES * 2 ** 20) {
      throw badInput(`${path} is larger than the limit of ${MAX_MEGABYTES} MB for settings and reference tables.`);
    }
    return decodeText(readFileSync(path));
  } catch (error) {
    throw unreadable(path, error);
  }
}
