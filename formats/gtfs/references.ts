// What the rule for references that find nothing must know of GTFS, beyond the `references` in schemas/gtfs.sql.
import type { ReferenceRules } from '../references/rules.js';

const ADDED = 'select service_id from source.gtfs_calendar_dates where try_cast(exception_type as double) = 1';
const WEEKLY = 'select service_id from source.gtfs_calendar';
const USED = 'select service_id from source.gtfs_trips';

const isIn = (ids: string): string => `(id in (${ids})) is true`;

export const REFERENCES: ReferenceRules = {
  schemas: ['schemas/gtfs.sql'],
  // A row of calendar.txt may be meant for a service that has only single dates.
  undeclared: [
    {
      from: 'source.gtfs_calendar',
      column: 'service_id',
      table: 'source.gtfs_calendar_dates',
      key: 'service_id',
      isList: false,
      isOwner: false,
    },
  ],
  idsOf: {
    // A service needs no row in calendar.txt: a date that is added defines it too.
    'source.gtfs_calendar': `${WEEKLY} union all ${ADDED}`,
    'source.gtfs_calendar_dates': `select service_id from source.gtfs_calendar_dates intersect ${USED} except ${WEEKLY}`,
  },
  // A service that has trips and only removed dates is defined, and never runs.
  isKnown: {
    'source.gtfs_trips.service_id': 'id in (select service_id from source.gtfs_calendar_dates)',
    'source.gtfs_calendar_dates.service_id': isIn(USED),
    'source.gtfs_calendar.service_id': isIn(USED),
  },
  isUnused: {
    'source.gtfs_calendar_dates.service_id': `${isIn(ADDED)} and not ${isIn(`${WEEKLY} union all ${USED}`)}`,
    'source.gtfs_calendar.service_id': `not ${isIn(USED)}`,
  },
  changes: [
    'source.gtfs_stop_times.trip_id',
    'source.gtfs_frequencies.trip_id',
    'source.gtfs_calendar_dates.service_id',
    'source.gtfs_calendar.service_id',
  ],
  required: ['source.gtfs_frequencies.trip_id', 'source.gtfs_calendar_dates.service_id'],
  titleOf: (table, column) => `${table.replace('source.gtfs_', '')}.${column}`,
  placeIn: () => 'row_number',
  placePrefix: 'data row ',
};
