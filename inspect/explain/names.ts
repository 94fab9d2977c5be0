// Finds what a user means by a name as it was typed.
import { listed, nearMatches } from '../../base/wording.js';

const MOST_SUGGESTIONS = 5;

const withoutZeros = (flight: string): string => flight.replace(/(?<=[A-Z])0+(?=\d)/, '');

/** "wf 892" and "WF-892" both become WF892. */
export const normalFlightName = (typed: string): string => typed.toUpperCase().replace(/[\s-]/g, '');

/** The known flight that differs only in leading zeros, as SK0012 does from SK12, if there is just one. */
export function sameButForZeros(flight: string, known: string[]): string | undefined {
  const same = known.filter((other) => other !== flight && withoutZeros(other) === withoutZeros(flight));
  return same.length === 1 ? same[0] : undefined;
}

/** A question to put after an error about an unknown name, or nothing if no known name is near it. */
export function didYouMean(name: string, known: string[]): string {
  const near = nearMatches(name, known).slice(0, MOST_SUGGESTIONS);
  return near.length > 0 ? ` Did you mean ${listed(near)}?` : '';
}
