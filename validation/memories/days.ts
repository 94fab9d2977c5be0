/** Some days in a row, counted from 1970-01-01. */
export interface Span {
  from: number;
  days: number;
  /** A bit for each, from Monday. */
  weekdays: number;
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

function daysOf({ from, days, weekdays }: Span, stretches: Stretch[]): number[] {
  if (days === 1 && weekdays === 2 ** WEEK - 1) return [from];
  const found: number[] = [];
  for (const [first, last] of stretches)
    for (let day = Math.max(first, from); day <= last && day < from + days; day++)
      // 1970-01-01 was a Thursday.
      if (weekdays & (1 << (((day % WEEK) + WEEK + 3) % WEEK))) found.push(day);
  return found;
}

function daysOfType(spans: Span[], stretches: Stretch[]): number[] {
  const listed = (isAvailable: boolean): number[] =>
    spans.flatMap((span) => (span.isAvailable === isAvailable ? daysOf(span, stretches) : []));
  const excluded = new Set(listed(false));
  return listed(true).filter((day) => !excluded.has(day));
}

/**
 * Enough of the days of some calendars, each in order, to tell how near they come to each other when one is moved by up to
 * `shift` days. Between the ends of their spans each week is like the last, so a period to the year 9999 costs no more than a month.
 */
export function tellingDays(calendars: Span[][][], shift: number): Float64Array[] {
  const stretches = aroundEnds(calendars.flat(2), 2 * WEEK + Math.min(shift, 366));
  return calendars.map((types) => Float64Array.from(types.flatMap((spans) => daysOfType(spans, stretches))).sort());
}
