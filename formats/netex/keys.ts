// Our NeTEx writer puts what the schema has no element for in an object's keyList, and our reader takes it back.
// These are the keys, and those that the writer adds for journey planners.

/** The prefix of a key that holds a field of GTFS input, as in `gtfs:trip_id`. */
export const GTFS_KEY = 'gtfs:';

/** On a journey: each call's `stop_sequence`, unless they count from 1. */
export const SEQUENCES_KEY = 'gtfs:stop_sequence';

/**
 * On a pattern: `POSITION:BOARDING/ALIGHTING` for each stop where one asks to board and to alight in different ways.
 */
export const REQUESTS_KEY = 'rutefly:requests';

/** On a link: `start`, `end` or both, where the writer added a point at that end to join the line to its quay. */
export const JOINED_KEY = 'rutefly:joined';

/** On a transfer: its kind, where `kindTold` would give another. */
export const KIND_KEY = 'rutefly:kind';

/** On a stop place: `true` if it is the parent of others. OpenTripPlanner then reads none of its own quays. */
export const PARENT_KEY = 'IS_PARENT_STOP_PLACE';

/** On a journey in EPIP: its number as an integer, which is the only form that MOTIS reads. */
export const NUMBER_KEY = 'TripNr';

/** The `typeOfKey` of a key that only repeats what other elements say, so that our reader can pass over it. */
export const REPEATED_KEY_TYPE = 'rutefly:repeated';

/** The kind that a reader tells from a transfer's NeTEx elements alone, without KIND_KEY. */
export function kindTold(isSeated: boolean, isForbidden: boolean, isTimed: boolean): string {
  if (isSeated) return 'stay_seated';
  if (isForbidden) return 'forbidden';
  return isTimed ? 'minimum_time' : 'recommended';
}
