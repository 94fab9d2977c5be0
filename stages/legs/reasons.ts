/**
 * Why a row of Avinor's data is not published as a leg, in the order that dropped_rows.sql tries the rules.
 * A fix is the user's SQL that corrects the rows. "Listed" means in the airports or airlines table. Borrowed data is an
 * airport's file from an earlier dump. Service type J is a scheduled passenger flight.
 */
export const REASONS = {
  deleted_by_fix: 'a fix deleted it',
  unreadable: 'a field cannot be read',
  unlisted_airport: 'an airport is abroad or not listed',
  same_airport: 'it lands where it took off',
  not_scheduled: 'it is a charter, or otherwise not of service type J',
  unlisted_airline: 'the airline is not listed',
  outside_validity: 'an airport has no valid quay on that date',
  beyond_borrowed: "it is outside the time that an airport's borrowed rows cover",
  not_covered: 'its other end is an airport that the feed does not cover',
  no_partner: 'no departure or arrival matches it',
  cancelled: 'the feed marks it as cancelled',
  no_duration: 'it lands no later than it takes off',
  too_long: 'it takes more than 12 hours',
  too_fast: 'it flies faster than 1,000 km/h',
  duplicate: 'another row lists the same leg',
} as const;

export type Reason = keyof typeof REASONS;

const EXPLANATIONS = new Map<string, string>(Object.entries(REASONS));

/** The user's own dropped_rows.sql may give a reason that is not among ours. */
export const explanationOf = (reason: string): string => EXPLANATIONS.get(reason) ?? 'a rule of your own';
