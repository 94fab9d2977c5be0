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

/** An end that some of the timetable's transfers have: a quay or a stop place, perhaps only for one line or journey. */
export interface TransferEnd {
  number: number;
  /** The transfers on which one gets off here, by their other end. */
  onward: Map<TransferEnd, Transfer[]>;
  /** The quays and stop places at the other ends of its transfers, in either direction. */
  otherPlaces: (string | null)[];
}

/** One end of a change: a stop, with all that the rules ask about the journey that is left or boarded there. */
export interface End {
  stop: Stop;
  isFlight: boolean;
  transferEnds: readonly TransferEnd[];
}

export interface Change {
  /** The least time from the arrival to the departure. */
  seconds: number;
  walk: Walk;
  /** The transfer that decided it, if the timetable has one. */
  transfer?: Transfer;
}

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

const NO_TRANSFER_ENDS: readonly TransferEnd[] = [];

export class Changes {
  /** For each quay or stop place, the ends of transfers there. They are by journey or line, and under null for all. */
  private readonly endsAtPlace = new Map<string | null, Map<string | null, TransferEnd>>();
  /** The same by the index of a stop, for its quay and its stop place. Most stops have none. */
  private readonly endsAtStop: (Map<string | null, TransferEnd>[] | undefined)[];
  /** By the index of a stop that has transfers: what `candidatesFor` gives. */
  private readonly candidates: (Stop[] | undefined)[];
  private endCount = 0;

  constructor(
    transfers: readonly Transfer[],
    readonly walks: Walks,
    private readonly times: ChangeTimes,
  ) {
    for (const transfer of transfers) {
      const from = this.transferEnd(fromPlace(transfer), transfer.from_journey_id ?? transfer.from_line_id);
      const to = this.transferEnd(toPlace(transfer), transfer.to_journey_id ?? transfer.to_line_id);
      append(from.onward, to, transfer);
      from.otherPlaces.push(toPlace(transfer));
      to.otherPlaces.push(fromPlace(transfer));
    }
    this.endsAtStop = walks.stops.map(() => undefined);
    this.candidates = walks.stops.map(() => undefined);
    for (const [place, ends] of this.endsAtPlace)
      for (const { index } of walks.stopsAt(place)) this.endsAtStop[index] = [...(this.endsAtStop[index] ?? []), ends];
  }

  private transferEnd(place: string | null, scope: string | null): TransferEnd {
    const ends = this.endsAtPlace.get(place) ?? new Map<string | null, TransferEnd>();
    const end = ends.get(scope) ?? { number: this.endCount++, onward: new Map(), otherPlaces: [] };
    this.endsAtPlace.set(place, ends.set(scope, end));
    return end;
  }

  /** The ends of transfers that fit a course's journeys at a stop, or else a traveller on foot. */
  transferEndsAt(stop: Stop, course?: Course): readonly TransferEnd[] {
    const places = this.endsAtStop[stop.index];
    if (!places) return NO_TRANSFER_ENDS;
    const fitting: TransferEnd[] = [];
    for (const ends of places) {
      const forAll = ends.get(null);
      const forLine = course && ends.get(course.lineId);
      const forJourney = course?.namedJourneyId && ends.get(course.namedJourneyId);
      for (const end of [forAll, forLine, forJourney]) if (end) fitting.push(end);
    }
    return fitting;
  }

  /** All the stops that a change or a walk may join to this one, either way, and perhaps some more. */
  candidatesFor(stop: Stop): readonly Stop[] {
    const places = this.endsAtStop[stop.index];
    if (!places) return this.walks.candidatesFor(stop);
    let found = this.candidates[stop.index];
    if (!found) {
      const joined = new Set(places.flatMap((ends) => [...ends.values()].flatMap(({ otherPlaces }) => otherPlaces)));
      found = [
        ...new Set([...this.walks.candidatesFor(stop), ...[...joined].flatMap((place) => this.walks.stopsAt(place))]),
      ];
      this.candidates[stop.index] = found;
    }
    return found;
  }

  private transfersBetween(from: End, to: End): Transfer[] {
    const found: Transfer[] = [];
    for (const { onward } of from.transferEnds)
      for (const end of to.transferEnds) found.push(...(onward.get(end) ?? []));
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
    const onFoot = (stop: Stop): End => ({ stop, isFlight: false, transferEnds: this.transferEndsAt(stop) });
    const change = this.between(onFoot(from), onFoot(to));
    if (!change) return undefined;
    const { walk, transfer } = change;
    if (!transfer || this.walks.shortWalk(from, to)) return walk;
    return { metres: walk.metres, seconds: transfer.minimum_seconds ?? walk.seconds };
  }
}
