// Applies what SIRI and GTFS-realtime say. The rows of the log are grouped into updates, each about one journey. That
// journey is looked up in the plan, brought into memory and changed, or else made as an extra journey.
// The plan is real time's kept copy of the timetable. A later timetable may have one of its flights retimed or
// shortened, under another id. That version is called a part, and the plan's flight is its whole.
import { addDays, HOUR } from '../../base/dates.js';
import { groupBy } from '../../base/grouping.js';
import { changesTo, eventsOf, type LiveCall, type LiveJourney } from '../../formats/live/live-journey.js';
import type { LogRow } from '../log-rows.js';
import type { Plan } from '../plan/keep.js';
import { type Part, withEventsOf } from '../plan/parts.js';
import { applyUpdate, lookUp } from './apply-update.js';
import { extraId } from './extra.js';
import { addedTrip, copyOf } from './extra-trips.js';
import { eventOf, type FoundCall } from './find-call.js';
import type { Journeys, Key } from './journeys.js';
import { type Match, matchOf } from './matches.js';
import { type Named, type Names, runName } from './names.js';
import { runOf, timeDuring } from './run-of-update.js';
import { settle } from './settle.js';
import { replacesLastUpdate, type Update } from './trip-updates.js';

/** The columns in which the rows of one update agree. */
const REFERENCE = [
  'observed_at',
  'journey_ref',
  'line_ref',
  'service_date',
  'start_time',
  'origin_at',
  'direction',
  'is_monitored',
] as const;

function updatesIn(rows: readonly LogRow[]): Update[] {
  const updates: Update[] = [];
  for (const row of rows) {
    const last = updates.at(-1);
    const startsUpdate = row.kind === 'journey' || row.kind === 'position' || last?.[0].kind === 'position';
    if (last && !startsUpdate && REFERENCE.every((field) => last[0][field] === row[field])) last.push(row);
    else updates.push([row]);
  }
  return updates;
}

/** Where the journey of an update is to be found. */
interface Location {
  planned?: Key;
  /** A run that is meant in its place, if a source has given that run the update's date before. */
  nightBefore?: Key;
  /** Set if the update names a planned flight by the id that a later timetable has for it. */
  part?: Part;
  /** For a journey that the plan lacks: its name, the keys that it may have been given, and what it is a copy of. */
  extra?: { name: string; keys: Key[]; original?: Named };
}

/** A row's journey and call, as far as they are known. A position's call is the one that it is at or heading for. */
export interface Placement extends Pick<FoundCall, 'call' | 'visits'> {
  journey?: LiveJourney;
}

/** The journeys that SIRI and GTFS-realtime speak of. */
export class Trips {
  private readonly parts: Map<string, Part[]>;

  constructor(
    private readonly journeys: Journeys,
    private readonly names: Names,
    private readonly plan: Plan,
  ) {
    this.parts = groupBy(plan.published, ({ part }) => part.id);
  }

  private locate(update: Update): Location {
    const [row] = update;
    const { catalog } = this.plan;
    const around = timeDuring(update);
    const { planned, nightBefore } = runOf(update, this.names, catalog);
    // Older feeds have no duplicated trips. They send an added trip with the original's id and another start.
    const isAddedCopy =
      row.relationship === 'added' && row.start_time !== undefined && row.start_time !== planned?.startTime;
    if ((planned || nightBefore) && !isAddedCopy) return { planned, nightBefore };
    const part = this.parts.get(row.journey_ref ?? '')?.find((each) => each.part.date === row.service_date);
    if (part) return { planned: part.whole, part };
    if (!row.journey_ref || !catalog.dataset) return {};

    const originals = this.names
      .all(row.original_ref ?? row.journey_ref)
      .filter(({ isHeadway }) => row.original_ref || isAddedCopy || isHeadway);
    const today = catalog.dateAt(around);
    const original = row.start_time
      ? (originals.find(({ date }) => date === (row.service_date ?? today)) ?? originals[0])
      : undefined;
    const name = original && !row.original_ref ? runName(row) : row.journey_ref;
    const dates = row.service_date ? [row.service_date] : [today, addDays(today, -1)];
    const keys = dates.map((date) => ({ id: extraId(name, catalog), date }));
    return { extra: { name, keys, original } };
  }

  private journeyOf(update: Update, { planned, nightBefore, extra }: Location): LiveJourney | undefined {
    const [row] = update;
    const { journeys } = this;
    const { catalog } = this.plan;
    const misdated = nightBefore && journeys.get(nightBefore);
    if (misdated && misdated.sourceDate === row.service_date) return misdated;
    if (!extra) return planned && journeys.get(planned);
    const around = timeDuring(update);
    const isNear = (journey: LiveJourney): boolean =>
      eventsOf(journey).some(({ aimed }) => Math.abs(aimed - around) < 12 * HOUR);
    const last = extra.keys.map(journeys.get).find((journey) => journey && (row.service_date || isNear(journey)));
    if (row.kind !== 'journey' || row.status === 'gone') return last;
    const original = extra.original && journeys.get(extra.original);
    if (extra.original && original) return last ?? copyOf(original, extra.original, extra.name, row, catalog);
    return row.relationship ? addedTrip(update, last, catalog) : last;
  }

  private applyAt(update: Update, location: Location): Match[] {
    const [first] = update;
    const whole = this.journeyOf(update, location);
    if (!whole || !this.journeys.covers(whole)) return update.map((row) => matchOf(row));
    // A part has its own calls, but shares its events with the whole. So the news reaches the whole.
    const journey = location.part ? withEventsOf(whole, location.part) : whole;
    const { catalog } = this.plan;
    // A saved response can be replayed after a later one.
    const isOld = !first.received_at && whole.source !== null && first.observed_at < (whole.recordedAt ?? 0);
    const isNews = first.kind !== 'position' && !isOld;
    // An added trip has just been made from the calls that it lists.
    const isRemade = whole.isExtra && first.relationship === 'added' && replacesLastUpdate(first);
    const mayChangeCalls = !location.part && !(isRemade && !location.extra?.original);
    const findings = isNews ? applyUpdate(journey, update, mayChangeCalls, catalog) : lookUp(journey, update, catalog);
    const callOfWhole = (call?: LiveCall): LiveCall | undefined =>
      call && location.part ? whole.calls[location.part.places[call.position - 1] ?? -1] : call;
    if (isNews) {
      if (location.part) for (const call of journey.calls) Object.assign(callOfWhole(call) ?? {}, changesTo(call));
      // Entur's hub ignores an update that is recorded earlier than the one it has.
      const recordedAt = Math.max(first.observed_at, whole.recordedAt ?? 0);
      Object.assign(whole, { source: first.source, recordedAt, isListed: first.status !== 'gone' });
      whole.sourceDate = first.service_date ?? whole.sourceDate;
      this.journeys.put(settle(whole));
    }
    return update.map((row) => {
      const { call, isContradictory } = findings.get(row) ?? {};
      const event = call && eventOf(call, row);
      const contradicts = row.kind !== 'position' && Boolean(isContradictory || event?.isContradictory);
      return matchOf(row, whole, callOfWhole(call), contradicts);
    });
  }

  /** Locates the journeys of some updates, and brings them into memory. */
  private async load(updates: Update[]): Promise<Location[]> {
    await this.names.learn(updates.map(([first]) => first));
    const locations = updates.map((update) => this.locate(update));
    const wanted = locations.flatMap(({ planned, nightBefore, extra }) =>
      [planned ?? [], nightBefore ?? [], extra?.keys ?? [], extra?.original ?? []].flat(),
    );
    await this.journeys.load(wanted);
    return locations;
  }

  /** Finds the journey and the call of each row, and changes nothing. */
  async place(rows: readonly LogRow[]): Promise<Placement[]> {
    const updates = updatesIn(rows);
    const locations = await this.load(updates);
    return updates.flatMap((update, index) => {
      const journey = this.journeyOf(update, locations[index] as Location);
      const findings = journey && lookUp(journey, update, this.plan.catalog);
      return update.map((row) => {
        const { call, visits } = findings?.get(row) ?? {};
        return { journey, call, visits };
      });
    });
  }

  async apply(rows: readonly LogRow[]): Promise<Match[]> {
    const updates = updatesIn(rows);
    const locations = await this.load(updates);
    return updates.flatMap((update, index) => this.applyAt(update, locations[index] as Location));
  }
}
