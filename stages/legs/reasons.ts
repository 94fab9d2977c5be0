/**
 * Why a row of Avinor's data is not published as a leg, in the order that dropped_rows.sql tries the rules.
 * A fix is the user's SQL that corrects the rows. "Listed" means in the airports or airlines table. Borrowed data is an
 * airport's file from an earlier dump. Service type J is a scheduled passenger flight.
 */
export const REASONS = {
  deleted_by_fix: 'a fix deleted it',
  unreadable: 'a field cannot be read',
  unlisted_airport: 'an airport is abroad or not listed',
  same_airport: 'lands where it took off',
  not_scheduled: 'a charter or other service type than J',
  unlisted_airline: 'the airline is not listed',
  outside_validity: 'an airport has no valid quay on that date',
  beyond_borrowed: 'outside the time that the borrowed data covers',
  not_covered: 'its other end is an airport that the feed does not cover',
  no_partner: 'no matching departure or arrival',
  cancelled: 'the feed marks it as cancelled',
  no_duration: 'lands no later than it takes off',
  too_long: 'takes more than 12 hours',
  too_fast: 'faster than 1,000 km/h',
  duplicate: 'the same leg, listed again',
} as const;

export type Reason = keyof typeof REASONS;

const EXPLANATIONS = new Map<string, string>(Object.entries(REASONS));

/** The user's own dropped_rows.sql may give a reason that is not among ours. */
export const explanationOf = (reason: string): string => EXPLANATIONS.get(reason) ?? 'a rule of your own';
