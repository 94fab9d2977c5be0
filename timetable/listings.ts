// What the writers list of a timetable. The order of the rows depends on their content alone, so that the same
// timetable always gives the same bytes. The files pass a table's columns on without naming them.
// A listing names the SQL file of its `rows`, the files of any `lists` that each row gets, and how many rows to hold in
// memory at a time (`batch`). A writer is the code that writes one output format.
import type { Listing } from '../base/batches.js';

/** A link may have thousands of points. */
const LINKS_PER_BATCH = 200;

/** Each lists all that the timetable has of its kind. */
export const ALL = {
  authorities: { rows: 'timetable/listings/authorities.sql' },
  operators: { rows: 'timetable/listings/operators.sql' },
  networks: { rows: 'timetable/listings/networks.sql' },
  stops: { rows: 'timetable/listings/stops.sql' },
  stations: { rows: 'timetable/listings/stations.sql' },
  destinations: { rows: 'timetable/listings/destinations.sql' },
  lines: { rows: 'timetable/listings/lines.sql' },
  zones: { rows: 'timetable/listings/zones.sql' },
  notices: { rows: 'timetable/listings/notices.sql' },
  links: { rows: 'timetable/listings/links.sql', batch: LINKS_PER_BATCH },
} satisfies Record<string, Listing>;

/** Each lists what each line has or uses, in the order of the lines. */
export const BY_LINE = {
  patterns: { rows: 'timetable/listings/patterns.sql', lists: { stops: 'timetable/listings/pattern_stops.sql' } },
  authorities: { rows: 'timetable/listings/authorities_by_line.sql' },
  operators: { rows: 'timetable/listings/operators_by_line.sql' },
  stops: { rows: 'timetable/listings/stops_by_line.sql' },
  stations: { rows: 'timetable/listings/stations_by_line.sql' },
  zones: { rows: 'timetable/listings/zones_by_line.sql' },
  notices: { rows: 'timetable/listings/notices_by_line.sql' },
  links: { rows: 'timetable/listings/links_by_line.sql', batch: LINKS_PER_BATCH },
} satisfies Record<string, Listing>;

export type PassingTimesFile = 'timetable/listings/passing_times.sql' | 'timetable/listings/numbered_passing_times.sql';

/** The list of a journey's passing times. Sequence numbers are a third of its work, and most timetables have none. */
export const passingTimesFile = (hasSequences: boolean): PassingTimesFile =>
  hasSequences ? 'timetable/listings/numbered_passing_times.sql' : 'timetable/listings/passing_times.sql';
