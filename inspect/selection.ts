import { parseDateRange } from '../formats/reference/typed-dates.js';
import type { Filter } from '../timetable/filter.js';

/** The journeys that `export` writes and `diff` compares. A journey must match a value of each list that is given. */
export interface Selection {
  lines?: string[];
  operators?: string[];
  stops?: string[];
  /** Operating dates, as `FROM..TO` or one date. Either end may be left out. */
  dates?: string;
}

export const filterOf = ({ lines, operators, stops, dates }: Selection): Filter => ({
  lines,
  operators,
  stops,
  ...parseDateRange(dates),
});
