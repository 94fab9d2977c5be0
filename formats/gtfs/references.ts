// What the rule for references that find nothing must know of GTFS, beyond the `references` in schemas/gtfs.sql.
import type { ReferenceRules } from '../references/rules.js';

export const REFERENCES: ReferenceRules = {
  schemas: ['schemas/gtfs.sql'],
  // A service needs no row in calendar.txt: a date that is added defines it too.
  idsOf: {
    'source.gtfs_calendar': `
      select service_id from source.gtfs_calendar
      union all select service_id from source.gtfs_calendar_dates where try_cast(exception_type as double) = 1`,
  },
  // A service that has trips and only removed dates is defined, and never runs.
  isKnown: {
    'source.gtfs_trips.service_id': 'id in (select service_id from source.gtfs_calendar_dates)',
    'source.gtfs_calendar_dates.service_id': 'id in (select service_id from source.gtfs_trips)',
  },
  changes: [
    'source.gtfs_stop_times.trip_id',
    'source.gtfs_frequencies.trip_id',
    'source.gtfs_calendar_dates.service_id',
  ],
  required: ['source.gtfs_frequencies.trip_id', 'source.gtfs_calendar_dates.service_id'],
  titleOf: (table, column) => `${table.replace('source.gtfs_', '')}.${column}`,
  placeIn: () => 'row_number',
  placePrefix: 'row ',
};
