import { HOUR } from '../../base/dates.js';
import { digestText } from '../../base/digest.js';
import { eventsOf, keyOf, type LiveJourney, timeOf } from '../../formats/live/live-journey.js';
import type { TimetableRequest } from '../../formats/siri/request.js';

/**
 * Anyone may ask, so only this many consumers are remembered, and only for a while. One that is forgotten gets
 * everything again.
 */
const MOST_REQUESTORS = 1000;
const FORGOTTEN_AFTER = HOUR;

/** What a consumer was last sent. */
interface Sent {
  version: number;
  /** Journeys that start later than this were not sent. */
  horizon: number;
  /** When it was sent, by `performance.now()`. */
  tick: number;
}

interface Versioned {
  journey: LiveJourney;
  digest: string;
  /** The version in which the journey last changed. */
  version: number;
}

/** Gives each consumer of SIRI-ET (a requestor, in SIRI's word) the journeys that have changed since it last asked. */
export class Requestors {
  /** Counts the updates. */
  private version = 0;
  private journeys = new Map<string, Versioned>();
  /** By a digest of the request, in the order in which they last asked. */
  private readonly sent = new Map<string, Sent>();

  get all(): LiveJourney[] {
    return [...this.journeys.values()].map(({ journey }) => journey);
  }

  /** Takes the journeys as SIRI-ET now has them. */
  update(journeys: readonly LiveJourney[]): void {
    this.version += 1;
    const before = this.journeys;
    this.journeys = new Map();
    for (const journey of journeys) {
      const last = before.get(keyOf(journey));
      const digest = digestText(JSON.stringify(journey));
      const version = last?.digest === digest ? last.version : this.version;
      this.journeys.set(keyOf(journey), { journey, digest, version });
    }
  }

  /** The journeys to send in answer to a request. One that names no requestor gets all that it asks for each time. */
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
      const isNews = !last || version > last.version || start > last.horizon;
      return isAsked && isNews ? journey : [];
    });
  }
}
