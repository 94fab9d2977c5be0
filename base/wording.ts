import { createRequire } from 'node:module';
import type * as Levenshtein from 'fastest-levenshtein';

/** 52631 as "52,631". */
export const figure = (value: number): string => String(value).replace(/\B(?=(\d{3})+$)/g, ',');

/** "1 leg", "2 legs". */
export const counted = (count: number, noun: string): string => `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;

/** "a, b, c and 4 more". */
export function listed(items: readonly string[], most = 8): string {
  const rest = items.length - most;
  return rest > 0 ? `${items.slice(0, most).join(', ')} and ${figure(rest)} more` : items.join(', ');
}

/** The same for folded dates, where an item may be many days: "a, b, c and 4 more date ranges". */
export function listedDates(ranges: readonly string[], most = 8): string {
  const rest = ranges.length - most;
  return rest > 0 ? `${ranges.slice(0, most).join(', ')} and ${counted(rest, 'more date range')}` : ranges.join(', ');
}

/** "340 ms", "1.2 s", "3 min 5 s". */
export function elapsed(milliseconds: number): string {
  if (milliseconds < 1000) return `${Math.round(milliseconds)} ms`;
  if (milliseconds < 60_000) return `${(milliseconds / 1000).toFixed(1)} s`;
  const seconds = Math.round(milliseconds / 1000);
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** Loaded only when there is a mistake to explain. */
const editDistance = (a: string, b: string): number =>
  (createRequire(import.meta.url)('fastest-levenshtein') as typeof Levenshtein).distance(a, b);

const lettersOf = (word: string): string => [...word.toLowerCase()].sort().join('');

/** The candidates that a slip of the fingers could have turned into `word`, likeliest first. */
export function nearMatches(word: string, candidates: readonly string[]): string[] {
  // Two swapped letters count as two edits, but are a likelier slip than two wrong ones.
  const hasSameLetters = (candidate: string): number => Number(lettersOf(candidate) === lettersOf(word));
  return candidates
    .map((candidate) => ({ candidate, distance: editDistance(word.toLowerCase(), candidate.toLowerCase()) }))
    .filter(({ distance }) => distance <= Math.max(2, word.length / 4))
    .sort((a, b) => a.distance - b.distance || hasSameLetters(b.candidate) - hasSameLetters(a.candidate))
    .map(({ candidate }) => candidate);
}
