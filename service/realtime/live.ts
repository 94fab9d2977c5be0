import type { LiveJourney } from '../../formats/live/live-journey.js';
import type { LiveVehicle } from '../../formats/live/live-vehicle.js';
import type { Window } from '../../realtime/state/window.js';
import type { Requestors } from './requestors.js';

/** What the routes show. Its window is replaced when the day or the timetable changes. */
export interface Live {
  /** The timetable and the real-time state of the days around today. */
  window: Window;
  /** The journeys that the streams carry now. */
  journeys: LiveJourney[];
  /** The same as SIRI-ET has them, and what each of its consumers has been sent. */
  requestors: Requestors;
  /** The vehicles that were current after the last poll. */
  vehicles: LiveVehicle[];
}

/** A position grows old between polls too, so its age is judged each time that it is asked for. */
export const vehiclesAt = ({ vehicles }: { vehicles: readonly LiveVehicle[] }, now: number): LiveVehicle[] =>
  vehicles.filter(({ validUntil }) => now < validUntil);
