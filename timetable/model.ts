// Short names for the rows of a timetable, as writers see them. The types are generated from the SQL files that are
// named here, and schemas/timetable.sql explains each column.
import type { ItemOf, ListedRow } from '../base/batches.js';
import type { RowOf, TableRow } from '../base/sql-files.js';
import type { BY_LINE } from './listings.js';

export type Dataset = RowOf<'timetable/listings/dataset.sql'>;

export type Organisation = RowOf<'timetable/listings/authorities.sql'> | RowOf<'timetable/listings/operators.sql'>;

export type Network = RowOf<'timetable/listings/networks.sql'>;

export type Stop = RowOf<'timetable/listings/stops.sql'>;

export type Position = Pick<Stop, 'latitude' | 'longitude'>;

/** A stop place with its quays. A stop that belongs to no stop place gets a station of its own. */
export type Station = RowOf<'timetable/listings/stations.sql'>;

export type Quay = Station['quays'][number];

export type Zone = RowOf<'timetable/listings/zones.sql'>;

export type Destination = RowOf<'timetable/listings/destinations.sql'>;

export type Notice = RowOf<'timetable/listings/notices.sql'>;

/** A link's `start` and `finish` are the positions of the quays at its ends. */
export type Link = RowOf<'timetable/listings/links.sql'>;

export type Line = RowOf<'timetable/listings/lines.sql'>;

export type Pattern = ListedRow<typeof BY_LINE.patterns>;

export type PatternStop = Pattern['stops'][number];

/** Its sequence number is listed only if the timetable has any. */
export type PassingTime = ItemOf<'timetable/listings/passing_times.sql'> &
  Partial<ItemOf<'timetable/listings/numbered_passing_times.sql'>>;

/** Each writer lists the journeys itself, and adds their calendar in the form that it needs. */
export type Journey = TableRow<'target.journeys'> & { passing_times: PassingTime[] };

/** What an object may have for other systems to know it by. */
export type Keyed = Partial<Pick<Line, 'key_values' | 'gtfs'>>;
