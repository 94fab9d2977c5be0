// The rules for changing from one journey to another: the timetable's own transfers, and else a short walk.
import { append } from '../../base/grouping.js';
import type { Course, Transfer } from './schedule.js';
import { isAtSameQuay, NO_WALK, type Stop, type Walk, type Walks } from './walks.js';

/** What a change takes besides its walk, in seconds, where the timetable does not say. */
export interface ChangeTimes {
  /** To or from a flight. */
  flight: number;
  other: number;
}

export const usualChangeSeconds = (times: ChangeTimes, walk: Walk, hasFlight: boolean): number =>
  walk.seconds + (hasFlight ? times.flight : times.other);

/** One end of a change: a stop, with all that the rules ask about the journey that is left or boarded there. */
export interface End {
  stop: Stop;
  isFlight: boolean;
  /** The ends of the timetable's transfers that fit this one, as `keyOf` gives them. */
  keys: string[];
}

export interface Change {
  /** The least time from the arrival to the departure. */
  seconds: number;
  walk: Walk;
  /** The transfer that decided it, if the timetable has one. */
  transfer?: Transfer;
}

const keyOf = (place: string | null, scope: string | null): string => `${place} ${scope ?? ''}`;

const fromPlace = (transfer: Transfer): string | null => transfer.from_quay_id ?? transfer.from_stop_place_id;
const toPlace = (transfer: Transfer): string | null => transfer.to_quay_id ?? transfer.to_stop_place_id;

/** As in GTFS, a journey outranks any lines, and a line any places. Of places, a quay outranks a stop place. */
function specificity(transfer: Transfer): number {
  const named = (from: string | null, to: string | null): number => Number(from !== null) + Number(to !== null);
  return (
    9 * named(transfer.from_journey_id, transfer.to_journey_id) +
    3 * named(transfer.from_line_id, transfer.to_line_id) +
    named(transfer.from_quay_id, transfer.to_quay_id)
  );
}

/** The time that a transfer itself gives a change, if it does. */
function secondsGivenBy(transfer: Transfer): number | undefined {
  const { kind, minimum_seconds, is_guaranteed, from_journey_id, to_journey_id } = transfer;
  if (kind === 'forbidden') return Infinity;
  if (kind === 'stay_seated') return 0;
  if (minimum_seconds !== null) return minimum_seconds;
  const isPlanned = is_guaranteed || kind === 'reboard' || (from_journey_id !== null && to_journey_id !== null);
  return isPlanned ? 0 : undefined;
}

export class Changes {
  /** The transfers by the key of the end where one gets off, and then by that of the other. */
  private readonly transfers = new Map<string, Map<string, Transfer[]>>();
  private readonly namedEnds = new Set<string>();
  /** For each quay or stop place, those that a transfer joins it to, in either direction. */
  private readonly joinedPlaces = new Map<string | null, Set<string | null>>();

  constructor(
    transfers: readonly Transfer[],
    readonly walks: Walks,
    private readonly times: ChangeTimes,
  ) {
    for (const transfer of transfers) {
      const from = keyOf(fromPlace(transfer), transfer.from_journey_id ?? transfer.from_line_id);
      const to = keyOf(toPlace(transfer), transfer.to_journey_id ?? transfer.to_line_id);
      const onward = this.transfers.get(from) ?? new Map<string, Transfer[]>();
      this.transfers.set(from, onward);
      append(onward, to, transfer);
      this.namedEnds.add(from).add(to);
      this.join(fromPlace(transfer), toPlace(transfer));
      this.join(toPlace(transfer), fromPlace(transfer));
    }
  }

  private join(place: string | null, other: string | null): void {
    this.joinedPlaces.set(place, (this.joinedPlaces.get(place) ?? new Set<string | null>()).add(other));
  }

  /** The end of a change at a stop, for a course's journeys or else for a traveller on foot. */
  endAt(stop: Stop, course?: Course): End {
    const keys: string[] = [];
    for (const place of [stop.quay_id, stop.stop_place_id]) {
      if (place === null || !this.joinedPlaces.has(place)) continue;
      const scopes = new Set([null, course?.lineId ?? null, course?.namedJourneyId ?? null]);
      for (const scope of scopes) if (this.namedEnds.has(keyOf(place, scope))) keys.push(keyOf(place, scope));
    }
    return { stop, isFlight: course?.isFlight ?? false, keys };
  }

  /** All the stops that a change or a walk may join to this one, either way, and some more. A stop may come twice. */
  candidatesFor(stop: Stop): Stop[] {
    const candidates = this.walks.candidatesFor(stop);
    for (const place of [stop.quay_id, stop.stop_place_id]) {
      if (place === null) continue;
      for (const other of this.joinedPlaces.get(place) ?? []) candidates.push(...this.walks.stopsAt(other));
    }
    return candidates;
  }

  private transfersBetween(from: End, to: End): Transfer[] {
    const found: Transfer[] = [];
    for (const fromKey of from.keys) {
      const onward = this.transfers.get(fromKey);
      if (onward) for (const toKey of to.keys) found.push(...(onward.get(toKey) ?? []));
    }
    return found;
  }

  /** The change between two ends, if there is one. The most specific transfer decides, and of several the strictest. */
  between(from: End, to: End): Change | undefined {
    const hasFlight = from.isFlight || to.isFlight;
    const transfers = this.transfersBetween(from, to);
    if (transfers.length === 0) {
      const walk = this.walks.shortWalk(from.stop, to.stop);
      return walk && { walk, seconds: usualChangeSeconds(this.times, walk, hasFlight) };
    }
    const walk = this.walks.anyWalk(from.stop, to.stop);
    const usual = usualChangeSeconds(this.times, walk, hasFlight);
    const changes = transfers.map((transfer) => ({ walk, transfer, seconds: secondsGivenBy(transfer) ?? usual }));
    changes.sort((a, b) => specificity(b.transfer) - specificity(a.transfer) || Math.sign(b.seconds - a.seconds));
    return changes[0]?.seconds === Infinity ? undefined : changes[0];
  }

  /**
   * The walk that starts or ends a trip. It is a short walk that no transfer forbids, or a transfer that is for all
   * journeys. A transfer's time is for a change, so it counts only where there is no short walk to go by.
   */
  walkBetween(from: Stop, to: Stop): Walk | undefined {
    if (isAtSameQuay(from, to)) return NO_WALK;
    const change = this.between(this.endAt(from), this.endAt(to));
    if (!change) return undefined;
    const { walk, transfer } = change;
    if (!transfer || this.walks.shortWalk(from, to)) return walk;
    return { metres: walk.metres, seconds: transfer.minimum_seconds ?? walk.seconds };
  }
}
