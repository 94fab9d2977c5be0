/** Why a journey of GTFS or NeTEx input is left out. */
export const LEFT_OUT_REASONS: Record<string, string> = {
  cancelled: 'it is cancelled or replaced',
  no_dates: 'its calendar has no date',
  other_version: 'a higher version takes its place',
  repeated: 'another with its id has the same stops, times and dates',
  flexible: 'it is a flexible service',
  no_id: 'it has no id',
  unreadable: 'a value that it depends on cannot be read',
  ambiguous: 'two rows that it depends on disagree',
  unknown_line: 'its line is not defined',
  unknown_pattern: 'its pattern is not defined',
  unknown_stop: 'one of its stops is not defined',
  unknown_days: 'its service, day type or day is not defined',
  calendar_not_understood: 'something limits its dates in a way that cannot be worked out',
  empty_frequency: 'its frequencies give no departure',
  no_headway: 'it is a template without a headway',
  repeated_stop_sequence: 'two of its stop times have one stop_sequence',
  fewer_than_two_stops: 'it has fewer than two stops',
  times_do_not_match_pattern: 'its passing times are not one for each stop',
  missing_time: 'a call has no time',
  missing_run_time: 'a link has no run time',
  times_run_backwards: 'its times run backwards',
};

/** Whether the publisher meant it to run. */
export const isFault = (reason: string): boolean =>
  !['cancelled', 'no_dates', 'other_version', 'repeated'].includes(reason);

/** Whether it counts towards `maxUnusable`. */
export const isFlaw = (reason: string): boolean => isFault(reason) && reason !== 'flexible';

/** A query of all that is in the input and not in the timetable, the most first. */
export const NOT_CARRIED = `
  select what, sum(total) as total from (from source.not_carried union all from target.import_losses)
  group by all having sum(total) > 0 order by total desc, what`;
