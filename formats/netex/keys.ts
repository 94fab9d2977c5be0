// The keys under which our NeTEx holds what the schema has no element for.

/** In front of the name of something that GTFS input said, such as `trip_id`. */
export const GTFS_KEY = 'gtfs:';

/** On a journey: each call's `stop_sequence`, unless they count from 1. */
export const SEQUENCES_KEY = 'gtfs:stop_sequence';

/** On a pattern: `POSITION:BOARDING/ALIGHTING` for each stop where those are not asked for alike. */
export const REQUESTS_KEY = 'rutefly:requests';

/** On a link: `start`, `end` or both, where its line has a last point that only joins it to its quay. */
export const JOINED_KEY = 'rutefly:joined';

/** On a transfer: its kind, where its elements suggest another. */
export const KIND_KEY = 'rutefly:kind';

/** The kind of transfer that NeTEx's own elements tell. */
export function kindTold(isSeated: boolean, isForbidden: boolean, isTimed: boolean): string {
  if (isSeated) return 'stay_seated';
  if (isForbidden) return 'forbidden';
  return isTimed ? 'minimum_time' : 'recommended';
}
