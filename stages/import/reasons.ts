// The reasons why a journey of GTFS or NeTEx input is left out of the timetable.
// The SQL that imports a format gives one of these names in the column `reason` of left_out_journeys.

/**
 * - `not_running`: the input itself says that the journey does not run, or gives it again. Travellers lose nothing.
 * - `unsupported`: the journey runs and the input is right, but the timetable has no way to hold it.
 * - `flaw`: the journey was meant to run, but the input is wrong or cannot be understood.
 */
type ReasonKind = 'not_running' | 'unsupported' | 'flaw';

interface Reason {
  kind: ReasonKind;
  /** Completes the sentence "The journey is left out because …". */
  explanation: string;
}

export const LEFT_OUT_REASONS: Record<string, Reason> = {
  cancelled: { kind: 'not_running', explanation: 'it is cancelled or replaced' },
  no_dates: { kind: 'not_running', explanation: 'its calendar has no date' },
  other_version: { kind: 'not_running', explanation: 'a higher version takes its place' },
  repeated: { kind: 'not_running', explanation: 'another journey with its id has the same stops, times and dates' },
  duplicate: { kind: 'not_running', explanation: 'an earlier input of the merge has it too' },
  flexible: { kind: 'unsupported', explanation: 'it is a flexible service' },
  no_id: { kind: 'flaw', explanation: 'it has no id' },
  unreadable: { kind: 'flaw', explanation: 'a value that it depends on cannot be read' },
  ambiguous: { kind: 'flaw', explanation: 'two rows that it depends on disagree' },
  unknown_line: { kind: 'flaw', explanation: 'its line or route is not defined' },
  unknown_pattern: { kind: 'flaw', explanation: 'its pattern is not defined' },
  unknown_stop: { kind: 'flaw', explanation: 'one of its stops is not defined' },
  unknown_days: { kind: 'flaw', explanation: 'its service, day type, period, day or condition is not defined' },
  unknown_reference: { kind: 'flaw', explanation: 'it depends on something else that is not defined' },
  calendar_not_understood: {
    kind: 'flaw',
    explanation: 'something limits its dates in a way that cannot be worked out',
  },
  not_understood: {
    kind: 'flaw',
    explanation: 'rutefly does not read an element that could change its times or stops',
  },
  empty_frequency: { kind: 'flaw', explanation: 'its frequencies give no departure' },
  no_headway: { kind: 'flaw', explanation: 'it is a template without a headway' },
  repeated_stop_sequence: { kind: 'flaw', explanation: 'two of its stop times have the same stop_sequence' },
  fewer_than_two_stops: { kind: 'flaw', explanation: 'it has fewer than two stops' },
  times_do_not_match_pattern: { kind: 'flaw', explanation: 'it does not have one passing time for each stop' },
  missing_time: { kind: 'flaw', explanation: 'a call has no time' },
  missing_run_time: { kind: 'flaw', explanation: 'a link has no run time' },
  times_run_backwards: { kind: 'flaw', explanation: 'its times run backwards' },
};

/** A user's own SQL may give a reason that is not listed, and that is taken for a flaw. */
const kindOf = (reason: string): ReasonKind => LEFT_OUT_REASONS[reason]?.kind ?? 'flaw';

export const explanationOf = (reason: string): string | undefined => LEFT_OUT_REASONS[reason]?.explanation;

/** Whether travellers lose a journey that its publisher meant to run. A run warns of each such reason. */
export const wasMeantToRun = (reason: string): boolean => kindOf(reason) !== 'not_running';

/** Whether the input is to blame for that loss. Only these journeys count towards the setting maxUnusable. */
export const isFlawInInput = (reason: string): boolean => kindOf(reason) === 'flaw';
