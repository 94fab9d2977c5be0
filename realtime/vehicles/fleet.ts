// Remembers where each vehicle was last seen. It is told of whole responses, since the log has only changes: the log
// does not say that a parked vehicle is still listed, or that one has left its feed. Nothing here is stored, as the
// next poll has it all again.
import { groupBy } from '../../base/grouping.js';
import type { PositionReport } from '../../formats/live/live-vehicle.js';
import type { Observation, TimedResponse, Validity, Withdrawal } from '../../formats/live/observation.js';

/** A position, with who gave it and when. */
export interface Sighting extends Pick<TimedResponse, 'source' | 'feed'> {
  /** The source's name for the vehicle. */
  name: string;
  report: PositionReport;
  /** When the vehicle was there. */
  at: number;
  /** From this instant on, the position is too old to show. */
  validUntil: number;
  validity?: Validity;
  /** The time of the last response that had it. */
  heardAt: number;
}

interface FeedsVehicles {
  /** The time of the feed's last response about vehicles. */
  heardAt: number;
  /** SIRI may have a vehicle on two journeys at once, or two operators' vehicles under one name. */
  byName: Map<string, Sighting[]>;
}

const hasPlace = (report: Observation): report is PositionReport =>
  report.latitude !== undefined && report.longitude !== undefined;

/** A vehicle without an id is known by its journey. */
const nameOf = ({ vehicle, journey_ref, subject }: Observation): string => vehicle ?? journey_ref ?? subject;

/** A withdrawal goes by the most exact name that it shares with a position. */
function isNamedBy({ item, journey, monitored }: Withdrawal, { report, validity }: Sighting): boolean {
  if (item && item === validity?.item) return true;
  if (journey) return journey === report.journey_ref;
  // A group's id beside an item's says only where that item was listed.
  return monitored !== undefined && (monitored === report.vehicle || (!item && monitored === validity?.monitored));
}

function withdraw(byName: Map<string, Sighting[]>, withdrawals: Withdrawal[]): void {
  const isWithdrawn = (sighting: Sighting): boolean =>
    withdrawals.some((each) => isNamedBy(each, sighting) && sighting.at <= (each.at ?? Infinity));
  for (const [name, sightings] of byName)
    byName.set(
      name,
      sightings.filter((each) => !isWithdrawn(each)),
    );
}

export class Fleet {
  private readonly feeds = new Map<string, FeedsVehicles>();

  constructor(
    /** A position is dropped when it is this old, in milliseconds. */
    readonly maxAge: number,
  ) {}

  /** Takes the positions in a response. Each replaces what that feed last said of its vehicle. */
  hear(response: TimedResponse): void {
    const { source, feed, hasAllVehicles, receivedAt, validities, withdrawals = [] } = response;
    const reports = response.observations.filter(({ kind }) => kind === 'position');
    if (reports.length + withdrawals.length === 0 && !hasAllVehicles) return;
    const heardAt = Math.min(response.at, receivedAt ?? Infinity);
    const before = this.feeds.get(feed);
    // A response that is a little older than the last is a cache's copy. If it is much older, a clock has been set.
    if (before && heardAt < before.heardAt && heardAt > before.heardAt - this.maxAge) return;

    const byName = !before || hasAllVehicles ? new Map<string, Sighting[]>() : before.byName;
    for (const [name, own] of groupBy(reports, nameOf)) {
      const earlier = before?.byName.get(name) ?? [];
      const sightings = own.filter(hasPlace).map((report): Sighting => {
        const { recorded_at } = report;
        // A time from the future counts as now, but only once: a report that is repeated must still grow old.
        const repeated = earlier.find((each) => recorded_at !== undefined && each.report.recorded_at === recorded_at);
        const at = repeated?.at ?? Math.min(recorded_at ?? heardAt, receivedAt ?? heardAt);
        const validity = validities?.get(report.subject);
        const validUntil = Math.min(at + this.maxAge, validity?.until ?? Infinity);
        return { source, feed, name, report, at, validUntil, validity, heardAt };
      });
      byName.set(name, sightings);
    }
    if (withdrawals.length > 0) withdraw(byName, withdrawals);
    this.feeds.set(feed, { heardAt, byName });
  }

  /** Forgets the vehicles that no response has had for too long. */
  forgetOld(now: number): void {
    for (const { byName } of this.feeds.values())
      for (const [name, [sighting]] of byName)
        if (!sighting || sighting.heardAt <= now - this.maxAge) byName.delete(name);
  }

  /** The positions that are not too old at an instant. One from after it is left over from a clock that was wrong. */
  current(now: number): Sighting[] {
    const all = [...this.feeds.values()].flatMap(({ byName }) => [...byName.values()].flat());
    return all.filter(({ at, validUntil }) => at <= now && now < validUntil);
  }
}
