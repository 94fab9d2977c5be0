import { badInput } from '../failure.js';

const MEGABYTE = 2 ** 20;

/** What rutefly is willing to read. docs/reference/limits.md states them. */
export const LIMITS = {
  files: 100_000,
  unpackedBytes: 100 * 1024 * MEGABYTE,
  /** Real dumps unpack to about 50 times their size. */
  expansion: 250,
  expansionCheckedFrom: 32 * MEGABYTE,
  nesting: 100,
  /** The size of a file that must be held in memory as a whole. */
  wholeFileBytes: 256 * MEGABYTE,
  elements: 3_000_000,
  /** The length of the text between two XML tags. libxml2 has the same limit. */
  textCharacters: 10_000_000,
} as const;

export const megabytes = (bytes: number): string => `${Math.ceil(bytes / MEGABYTE)} MB`;

export function refuseOversized(place: string, unpacked: number, packed = unpacked): void {
  if (unpacked > LIMITS.unpackedBytes) {
    throw badInput(`${place} holds more than the limit of ${LIMITS.unpackedBytes / 1024 / MEGABYTE} GB unpacked.`);
  }
  if (unpacked > LIMITS.expansionCheckedFrom && unpacked > packed * LIMITS.expansion) {
    throw badInput(
      `${place} unpacks to more than the limit of ${LIMITS.expansion} times its size. If you trust it, unpack it first.`,
    );
  }
}
