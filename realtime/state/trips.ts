import { addDays, HOUR, localDate } from '../../base/dates.js';
import { groupBy } from '../../base/grouping.js';
import { eventsOf, type LiveEvent, type LiveJourney } from '../../formats/live/live-journey.js';
import type { LogRow } from '../log-rows.js';
import type { Plan } from '../plan/keep.js';
import { type Part, withEventsOf } from '../plan/parts.js';
import { extraId } from './extra.js';
import { addedTrip, copyOf } from './extra-trips.js';
import type { Journeys, Key } from './journeys.js';
import { type Match, matchOf } from './matches.js';
import { type Named, type Names, runName } from './names.js';
import { settle } from './settle.js';
import { applyToEvent, applyToFirstStop, applyToJourney, callOf, timeIn } from './trip-updates.js';

/** The rows that one response has of one journey. */
type Update = [LogRow, ...LogRow[]];

const REFERENCE = [
  'observed_at',
  'journey_ref',
  'line_ref',
  'service_date',
  'start_time',
  'origin_at',
  'direction',
] as const;

function updatesIn(rows: readonly LogRow[]): Update[] {
  const updates: Update[] = [];
  for (const row of rows) {
    const last = updates.at(-1);
    const isAlone = row.kind === 'journey' || row.kind === 'position' || last?.[0].kind === 'position';
    if (last && !isAlone && REFERENCE.every((field) => last[0][field] === row[field])) last.push(row);
    else updates.push([row]);
  }
  return updates;
}

/** Where the journey of an update is to be found. */
interface Lead {
  planned?: Key;
  /** Set if that is a flight which it names by the id of a part. */
  part?: Part;
  /** For one that the plan lacks: its name, the keys that it may have been given, and the journey that it is a copy of. */
  extra?: { name: string; keys: Key[]; original?: Named };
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

  private leadOf(update: Update): Lead {
    const [[row], { catalog }] = [update, this.plan];
    const around = update.map(timeIn).find(Boolean) ?? row.observed_at;
    const planned = this.names.journeyOf(row, around);
    // Before there were duplicated trips, one was added under its original's id, with another start.
    const isAgain =
      row.relationship === 'added' && row.start_time !== undefined && row.start_time !== planned?.startTime;
    if (planned && !isAgain) return { planned };
    const part = this.parts.get(row.journey_ref ?? '')?.find((each) => each.part.date === row.service_date);
    if (part) return { planned: part.whole, part };
    if (!row.journey_ref || !catalog.dataset) return {};

    const originals = this.names
      .all(row.original_ref ?? row.journey_ref)
      .filter(({ isHeadway }) => row.original_ref || isAgain || isHeadway);
    const today = localDate(around, catalog.dataset.timeZone);
    const original = row.start_time
      ? (originals.find(({ date }) => date === (row.service_date ?? today)) ?? originals[0])
      : undefined;
    const name = original && !row.original_ref ? runName(row) : row.journey_ref;
    const keys = (row.service_date ? [row.service_date] : [today, addDays(today, -1)]).map((date) => ({
      id: extraId(name, catalog),
      date,
    }));
    return { extra: { name, keys, original } };
  }

  private journeyOf(update: Update, { planned, extra }: Lead): LiveJourney | undefined {
    const [[row], { journeys }, { catalog }] = [update, this, this.plan];
    if (!extra) return planned && journeys.get(planned);
    const around = update.map(timeIn).find(Boolean) ?? row.observed_at;
    const last = extra.keys
      .map(journeys.get)
      .find(
        (journey) =>
          journey && (row.service_date || eventsOf(journey).some(({ aimed }) => Math.abs(aimed - around) < 12 * HOUR)),
      );
    if (row.kind !== 'journey' || row.status === 'gone') return last;
    const original = extra.original && journeys.get(extra.original);
    if (extra.original && original) return last ?? copyOf(original, extra.original, extra.name, row, catalog);
    return row.relationship ? addedTrip(update, last, catalog) : last;
  }

  private applyUpdate(update: Update, lead: Lead): Match[] {
    const [[first], whole] = [update, this.journeyOf(update, lead)];
    if (!whole || !this.journeys.has(whole)) return update.map((row) => matchOf(row));
    const journey = lead.part ? withEventsOf(whole, lead.part) : whole;
    const found = update.map((row) => (row.kind === 'journey' ? undefined : callOf(journey, row, this.plan.catalog)));
    const eventAt = (index: number): LiveEvent | null | undefined =>
      found[index]?.call?.[update[index]?.kind === 'arrival' ? 'arrival' : 'departure'];
    // A saved response can be replayed after a later one.
    const isOld = !first.received_at && whole.source !== null && first.observed_at < (whole.recordedAt ?? 0);
    if (first.kind !== 'position' && !isOld) {
      if (first.kind === 'journey')
        applyToJourney(journey, first, Math.min(...found.map((each) => each?.call?.position ?? Infinity)));
      for (const [index, row] of update.entries()) {
        const event = eventAt(index);
        const call = found[index]?.call;
        if (event) applyToEvent(event, row);
        else if (call && row.kind === 'arrival') applyToFirstStop(call, row);
      }
      Object.assign(whole, { source: first.source, recordedAt: first.observed_at, isListed: first.status !== 'gone' });
      this.journeys.put(settle(whole));
    }
    return update.map((row, index) => {
      const { call, isContradictory } = found[index] ?? {};
      const own = call && lead.part ? whole.calls[lead.part.places[call.position - 1] ?? -1] : call;
      return matchOf(
        row,
        whole,
        own,
        row.kind !== 'position' && Boolean(isContradictory || eventAt(index)?.isContradictory),
      );
    });
  }

  async apply(rows: readonly LogRow[]): Promise<Match[]> {
    const updates = updatesIn(rows);
    await this.names.learn(updates.map(([first]) => first));
    const leads = updates.map((update) => this.leadOf(update));
    const wanted = leads.flatMap(({ planned, extra }) =>
      [planned ?? [], extra?.keys ?? [], extra?.original ?? []].flat(),
    );
    await this.journeys.load(wanted);
    return updates.flatMap((update, index) => this.applyUpdate(update, leads[index] as Lead));
  }
}
