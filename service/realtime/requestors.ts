import { HOUR } from '../../base/dates.js';
import { digestText } from '../../base/digest.js';
import { eventsOf, keyOf, type LiveJourney, timeOf } from '../../formats/live/live-journey.js';
import type { TimetableRequest } from '../../formats/siri/request.js';

/** Anyone may ask, so what is kept of them is bounded. One that is forgotten gets everything again. */
const MOST_REQUESTORS = 1000;
const FORGOTTEN_AFTER = HOUR;

interface Sent {
  version: number;
  /** Journeys that start later than this were not sent. */
  horizon: number;
  tick: number;
}

/** Gives each consumer the journeys that have changed since it last asked. */
export class Requestors {
  private version = 0;
  private journeys = new Map<string, { journey: LiveJourney; digest: string; version: number }>();
  private readonly sent = new Map<string, Sent>();

  get all(): LiveJourney[] {
    return [...this.journeys.values()].map(({ journey }) => journey);
  }

  update(journeys: readonly LiveJourney[]): void {
    this.version += 1;
    const entries = journeys.map((journey) => {
      const [last, digest] = [this.journeys.get(keyOf(journey)), digestText(JSON.stringify(journey))];
      return [
        keyOf(journey),
        { journey, digest, version: last?.digest === digest ? last.version : this.version },
      ] as const;
    });
    this.journeys = new Map(entries);
  }

  newsFor(request: TimetableRequest, now: number): LiveJourney[] {
    const { requestor, lines, operators, preview } = request;
    const key = digestText(JSON.stringify(request));
    const sent = this.sent.get(key);
    const last = sent && performance.now() - sent.tick < FORGOTTEN_AFTER ? sent : undefined;
    this.sent.delete(key);
    if (requestor) this.sent.set(key, { version: this.version, horizon: now + preview, tick: performance.now() });
    if (this.sent.size > MOST_REQUESTORS) this.sent.delete(this.sent.keys().next().value ?? '');
    const isIn = (list: string[], id: string): boolean => list.length === 0 || list.includes(id);
    return [...this.journeys.values()].flatMap(({ journey, version }) => {
      const start = Math.min(...eventsOf(journey).map((event) => Math.min(event.aimed, timeOf(event))));
      const isAsked = isIn(lines, journey.lineId) && isIn(operators, journey.operatorId) && start <= now + preview;
      return isAsked && (!last || version > last.version || start > last.horizon) ? journey : [];
    });
  }
}
