// What `trip` answers. Each time is in ISO form with its offset, on the timetable's clocks.

export interface TripStop {
  id: string;
  /** The short code that travellers know, such as BOO. */
  code: string | null;
  name: string;
}

export interface TripWalk {
  from: TripStop;
  to: TripStop;
  /** In a straight line. It is null if one of the stops has no position. */
  metres: number | null;
  seconds: number;
}

export interface TripChange {
  /** Whether the vehicle goes on as the next journey. That is not counted as a change. */
  staysAboard: boolean;
  /** The time from the arrival to the departure. */
  seconds: number;
  /** The least time that the change takes, with its walk. */
  minimumSeconds: number;
  /** The id of the timetable's transfer that decided it, if there is one. */
  transfer: string | null;
  isGuaranteed: boolean;
}

export interface TripRide {
  /** The change from the ride before. The first ride has none. */
  change: TripChange | null;
  /** The walk to the stop where this ride starts, if there is one. */
  walk: TripWalk | null;
  journey: string;
  /** The journey's operating date. */
  date: string;
  /** The number that travellers know the journey by, such as WF892. */
  publicCode: string | null;
  line: { id: string; name: string; publicCode: string | null };
  mode: string;
  from: TripStop;
  to: TripStop;
  departs: string;
  arrives: string;
  /** The stops on the way, at which the traveller stays aboard. */
  via: TripStop[];
}

interface TripSearch {
  /** The stops that the question's names fit. */
  origins: TripStop[];
  destinations: TripStop[];
  timeZone: string;
  /** The trip leaves no earlier than `from`, and arrives no later than `until`. */
  searched: { from: string; until: string };
  /** What may explain why there is no trip, or what a backfill's history lacks on these dates. */
  notes: string[];
}

export interface FoundTrip {
  found: true;
  /** When the traveller sets out and is there, with any walk at either end. */
  departs: string;
  arrives: string;
  changes: number;
  rides: TripRide[];
  /** The walk after the last ride. If there is no ride, it is the whole trip. */
  lastWalk: TripWalk | null;
}

export const NO_TRIP = { found: false, departs: null, arrives: null, changes: null, lastWalk: null } as const;

export type Trip = TripSearch & (FoundTrip | (typeof NO_TRIP & { rides: [] }));
