import { SECONDS_PER_DAY } from '../../../base/dates.js';
import { secondsIn } from '../values.js';
import type { ReadNode } from './read-node.js';

/** A time is taken to be on the day that puts it less than this from its neighbour. */
const HALF_A_DAY = SECONDS_PER_DAY / 2;
const LONGEST_DAYS = 1000;

/** A time on the clock, in seconds, and its day offset where they are written. */
export interface Written {
  clock?: number;
  days?: number;
}

/** Reads the times of one object, and notes the first that is none. */
export class Clock {
  flaw?: string;
  /** Whether a time after midnight had no day offset, and nor had its partner. */
  lacksDayOffset = false;
  hasZone = false;
  private previous?: number;

  /** `days` is the offset of the times that have none, until one has. */
  constructor(private days = 0) {}

  read(node: ReadNode | undefined, timeName: string, offsetName: string): Written {
    const [text, offset] = [node?.value(timeName), node?.value(offsetName)];
    if (text === undefined) return {};
    const [, hours, minutes, seconds = 0] = /^(\d{1,3}):([0-5]\d)(?::([0-5]\d))?(?![\d:]| ?[AP]M)/i.exec(text) ?? [];
    this.hasZone ||= text.length > 8 && /(Z|[+-]\d\d:\d\d)$/.test(text);
    const days = offset === undefined ? undefined : Number(offset);
    if (days !== undefined && days < 0)
      this.flaw ??= `${offsetName} on line ${node?.line} puts a time before the journey's date`;
    if (hours !== undefined && Number.isInteger(days ?? 0) && Math.abs(days ?? 0) <= LONGEST_DAYS)
      return { clock: Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds), days };
    this.flaw ??= `${timeName} "${text}"${offset ? ` with the day offset "${offset}"` : ''} on line ${node?.line} is no time`;
    return {};
  }

  /** The seconds of the next time. Without a day offset, it follows the one before. */
  private next({ clock, days }: Written, isAlone: boolean): number | undefined {
    if (clock === undefined) return undefined;
    const { previous } = this;
    this.days = days ?? this.days;
    let seconds = clock + this.days * SECONDS_PER_DAY;
    if (days === undefined && previous !== undefined && seconds < previous) {
      const later = seconds + SECONDS_PER_DAY * Math.ceil((previous - seconds) / SECONDS_PER_DAY);
      if (later - previous < HALF_A_DAY) [seconds, this.lacksDayOffset] = [later, this.lacksDayOffset || isAlone];
    }
    this.previous = seconds;
    return seconds;
  }

  /** The seconds of the next call. An arrival without a day offset takes that of its departure. */
  call(arrival: Written, departure: Written): { arrival?: number; departure?: number } {
    const { clock } = arrival;
    if (clock !== undefined && arrival.days === undefined && departure.days) {
      const days = departure.days - (clock - (departure.clock ?? 0) > HALF_A_DAY ? 1 : 0);
      return this.call({ clock, days }, departure);
    }
    return { arrival: this.next(arrival, true), departure: this.next(departure, arrival.days === undefined) };
  }
}

export const secondsOf = ({ clock, days = 0 }: Written): number | undefined =>
  clock === undefined ? undefined : clock + days * SECONDS_PER_DAY;

/** The whole seconds of a duration in a child. One that cannot be read stays untaken. */
export function durationOf(node: ReadNode | undefined, name: string): number | undefined {
  const child = node?.child(name);
  const seconds = Math.round(secondsIn(child?.text));
  if (!(seconds <= LONGEST_DAYS * SECONDS_PER_DAY)) return undefined;
  child?.take();
  return seconds;
}
