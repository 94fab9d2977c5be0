// Lists the days on which two journeys run, so that the shortest wait at an interchange between them can be found.
// Far from the starts and ends of periods each week is like the last, so only the days near those are listed. A period
// that ends in the year 9999 then costs no more than a month.
/** A period: `days` days from the day `from`, which is counted from 1970-01-01. */
export interface Span {
  from: number;
  days: number;
  /** The days of the week that it holds on, as bits. The lowest is Monday. */
  weekdays: number;
  /** False if it takes its days away. */
  isAvailable: boolean;
}

type Stretch = [first: number, last: number];

const WEEK = 7;

/** The days within `reach` of where any span starts or ends, in order. */
function aroundEnds(spans: Span[], reach: number): Stretch[] {
  const stretches: Stretch[] = [];
  for (const end of Float64Array.from(spans.flatMap(({ from, days }) => [from, from + days])).sort()) {
    const last = stretches.at(-1);
    if (last && end - reach <= last[1] + 1) last[1] = end + reach;
    else stretches.push([end - reach, end + reach]);
  }
  return stretches;
}

/** The days of a span that lie in the stretches. */
function daysOf({ from, days, weekdays }: Span, stretches: Stretch[]): number[] {
  if (days === 1 && weekdays === 2 ** WEEK - 1) return [from];
  const found: number[] = [];
  for (const [first, last] of stretches)
    for (let day = Math.max(first, from); day <= last && day < from + days; day++)
      // 1970-01-01 was a Thursday.
      if (weekdays & (1 << (((day % WEEK) + WEEK + 3) % WEEK))) found.push(day);
  return found;
}

/** The days that a day type's spans add, less those that they take away. */
function daysOfType(spans: Span[], stretches: Stretch[]): number[] {
  const listed = (isAvailable: boolean): number[] =>
    spans.flatMap((span) => (span.isAvailable === isAvailable ? daysOf(span, stretches) : []));
  const excluded = new Set(listed(false));
  return listed(true).filter((day) => !excluded.has(day));
}

/**
 * For each calendar, in order, enough of its days to find how near it comes to the others. A calendar is a list of day
 * types, and a day type is a list of spans. `shift` is the number of days between the two journeys' passing times.
 */
export function daysToCompare(calendars: Span[][][], shift: number): Float64Array[] {
  const stretches = aroundEnds(calendars.flat(2), 2 * WEEK + Math.min(shift, 366));
  return calendars.map((types) => Float64Array.from(types.flatMap((spans) => daysOfType(spans, stretches))).sort());
}
