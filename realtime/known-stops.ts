// Our exports have only the stops that journeys use, but a source may move or add a call to any stop. A journey planner
// refuses an update that names a stop which it lacks. So each stream gets its journeys and vehicles from here, as they
// are for a reader who knows only some stops. The boards and Stop Monitoring show the calls as they are.
import {
  cancelledEvent,
  isSkipped,
  type LiveCall,
  type LiveEvent,
  type LiveJourney,
  type LiveStop,
  withOwnEnds,
} from '../formats/live/live-journey.js';
import type { LiveVehicle } from '../formats/live/live-vehicle.js';
import { NATIONAL_CODESPACE } from '../formats/reference/national-register.js';
import type { Catalog } from './plan/catalog.js';

/** The stops that the readers of one stream know. */
export class KnownStops {
  private constructor(
    private readonly catalog: Catalog,
    private readonly has: (stop: LiveStop) => boolean,
  ) {}

  static inGtfs(catalog: Catalog): KnownStops {
    return new KnownStops(catalog, ({ stopId }) => catalog.isExported(stopId));
  }

  /** A reader of NeTEx has the national stop register too. */
  static inNetex(catalog: Catalog): KnownStops {
    const has = ({ stopId, quayId }: LiveStop): boolean =>
      catalog.isExported(quayId ?? stopId) || Boolean(quayId?.startsWith(`${NATIONAL_CODESPACE}:`));
    return new KnownStops(catalog, has);
  }

  /** A planned call is at a stop of the timetable that it was planned in, which need not be the latest. */
  private canPlace = (journey: LiveJourney, call: LiveCall): boolean =>
    !(journey.isExtra || call.isAdded) || this.has(call);

  private isMovedOutOfSight = ({ assignedStop }: LiveCall): boolean => assignedStop !== null && !this.has(assignedStop);

  /**
   * Within its station, a call that is moved to an unknown stop stays at the planned one, with the new platform's name.
   * One that is moved further is cancelled, since travellers must not be sent to the planned stop.
   */
  private atKnownStop(call: LiveCall): LiveCall {
    const { assignedStop } = call;
    if (!assignedStop || this.has(assignedStop)) return call;
    const stationOf = ({ stopId }: LiveStop): string | undefined => this.catalog.stop(stopId)?.stationId;
    const withPlatform = (event: LiveEvent | null): LiveEvent | null =>
      event && { ...event, platform: event.platform ?? assignedStop.platformCode };
    const shown = stationOf(assignedStop) === stationOf(call) ? withPlatform : cancelledEvent;
    return { ...call, assignedStop: null, arrival: shown(call.arrival), departure: shown(call.departure) };
  }

  /** A journey without its calls at unknown stops. */
  private journey(journey: LiveJourney): LiveJourney {
    const placed = journey.calls.filter((call) => this.canPlace(journey, call));
    if (placed.length === journey.calls.length && !placed.some(this.isMovedOutOfSight)) return journey;
    return { ...journey, calls: withOwnEnds(placed.map((call) => this.atKnownStop(call))) };
  }

  /** A journey that is left with one call cannot be travelled. */
  journeys(journeys: readonly LiveJourney[]): LiveJourney[] {
    return journeys.map((journey) => this.journey(journey)).filter(({ calls }) => calls.length > 1);
  }

  /** A vehicle whose call is left out or cancelled goes out without a call. */
  vehicles(vehicles: readonly LiveVehicle[]): LiveVehicle[] {
    return vehicles.map((vehicle) => {
      const { journey: whole, call: own } = vehicle;
      if (!whole) return vehicle;
      const journey = this.journey(whole);
      if (journey === whole) return vehicle;
      const placed = whole.calls.filter((each) => this.canPlace(whole, each));
      const call = own && journey.calls[placed.indexOf(own)];
      return { ...vehicle, journey, call: call && isSkipped(call) ? undefined : call };
    });
  }
}
