// Reads NeTEx's times and durations as seconds. A time is a time on the clock and a day offset. Publishers often leave
// the offset out, so that 00:10 after 23:50 must be understood to be on the next day.
import { SECONDS_PER_DAY } from '../../../base/dates.js';
import { secondsIn } from '../values.js';
import type { ReadNode } from './read-node.js';

/** A time without a day offset moves to another day only if that puts it less than this from the time beside it. */
const HALF_A_DAY = SECONDS_PER_DAY / 2;
/** A day offset or a duration of more days than this is taken for a mistake. */
const LONGEST_DAYS = 1000;

/** A time as the input has it: seconds on the clock, and the day offset. Either may be missing. */
export interface Written {
  clock?: number;
  days?: number;
}

/** The times of one call, in seconds. */
export interface CallTimes {
  arrival?: number;
  departure?: number;
}

const CLOCK_TIME = /^\d{1,3}:[0-5]\d(?::[0-5]\d)?(?![\d:]| ?[AP]M)/i;
const [ZERO, COLON] = [0x30, 0x3a];

/** The seconds in a text that starts with a time, such as 8:05 or 08:05:30. To capture its parts would be slow. */
function secondsOnClock(text: string): number | undefined {
  if (!CLOCK_TIME.test(text)) return undefined;
  const digitAt = (index: number): number => text.charCodeAt(index) - ZERO;
  let hours = 0;
  let colon = 0;
  while (text.charCodeAt(colon) !== COLON) hours = hours * 10 + digitAt(colon++);
  const minutes = digitAt(colon + 1) * 10 + digitAt(colon + 2);
  const seconds = text[colon + 3] === ':' ? digitAt(colon + 4) * 10 + digitAt(colon + 5) : 0;
  return hours * 3600 + minutes * 60 + seconds;
}

/** Reads the times of one journey, in their order. */
export class Clock {
  /** Describes the first time that cannot be read. */
  flaw?: string;
  /** Whether a time was moved past midnight with no day offset anywhere in its call. */
  lacksDayOffset = false;
  /** Whether a time names a zone, such as 08:00:00Z. The zone is ignored. */
  hasZone = false;
  private previous?: number;

  /** `days` is the day offset for times that have none. Each time that has one changes it for those that follow. */
  constructor(public days = 0) {}

  read(node: ReadNode | undefined, timeName: string, offsetName = ''): Written {
    const text = node?.value(timeName);
    const offset = node?.value(offsetName);
    if (text === undefined) return {};
    const clock = secondsOnClock(text);
    this.hasZone ||= text.length > 8 && /(Z|[+-]\d\d:\d\d)$/.test(text);
    const days = offset === undefined ? undefined : Number(offset);
    if (days !== undefined && days < 0)
      this.flaw ??= `${offsetName} on line ${node?.line} puts a time before the journey's date`;
    if (clock !== undefined && Number.isInteger(days ?? 0) && Math.abs(days ?? 0) <= LONGEST_DAYS)
      return { clock, days };
    const withOffset = offset ? ` with the day offset "${offset}"` : '';
    this.flaw ??= `${timeName} "${text}"${withOffset} on line ${node?.line} is not a time`;
    return {};
  }

  /**
   * The seconds of the next time. One without a day offset that seems to run backwards has passed midnight.
   * That sets `lacksDayOffset` if `isUnexplained`, which is false for a departure whose arrival has a day offset.
   */
  private next({ clock, days }: Written, isUnexplained: boolean): number | undefined {
    if (clock === undefined) return undefined;
    const { previous } = this;
    this.days = days ?? this.days;
    let seconds = clock + this.days * SECONDS_PER_DAY;
    if (days === undefined && previous !== undefined && seconds < previous) {
      const later = seconds + SECONDS_PER_DAY * Math.ceil((previous - seconds) / SECONDS_PER_DAY);
      if (later - previous < HALF_A_DAY) {
        seconds = later;
        this.lacksDayOffset ||= isUnexplained;
      }
    }
    this.previous = seconds;
    return seconds;
  }

  /** The seconds of the next call. An arrival without a day offset takes that of its departure. */
  call(arrival: Written, departure: Written): CallTimes {
    const { clock } = arrival;
    if (clock !== undefined && arrival.days === undefined && departure.days) {
      // An arrival at 23:58 for a departure at 00:02 is on the day before.
      const isDayBefore = clock - (departure.clock ?? 0) > HALF_A_DAY;
      const days = isDayBefore ? departure.days - 1 : departure.days;
      return this.call({ clock, days }, departure);
    }
    return { arrival: this.next(arrival, true), departure: this.next(departure, arrival.days === undefined) };
  }
}

export const secondsOf = ({ clock, days = 0 }: Written): number | undefined =>
  clock === undefined ? undefined : clock + days * SECONDS_PER_DAY;

/** The seconds of a time that stands alone, such as a template's first departure. One that cannot be read is untaken. */
export function secondsAt(node: ReadNode, timeName: string, offsetName = ''): number | undefined {
  const clock = new Clock();
  const seconds = secondsOf(clock.read(node, timeName, offsetName));
  if (clock.flaw === undefined) return seconds;
  node.leave(timeName, offsetName);
  return undefined;
}

/** The whole seconds of a duration in a child element. A duration that cannot be read counts as not carried. */
export function durationOf(node: ReadNode | undefined, name: string): number | undefined {
  const child = node?.child(name);
  if (!child) return undefined;
  const seconds = Math.round(secondsIn(child.text));
  if (!(seconds <= LONGEST_DAYS * SECONDS_PER_DAY)) return undefined;
  child.take();
  return seconds;
}

/** Completes a call that gives one of its times, and in a child of `node` how long the vehicle waits. */
export function withWait(times: CallTimes, node: ReadNode | undefined, name: string): CallTimes {
  const { arrival, departure } = times;
  if ((arrival === undefined) === (departure === undefined)) return times;
  const wait = durationOf(node, name);
  if (!wait) return times;
  if (arrival !== undefined) return { arrival, departure: arrival + wait };
  // No time may be before the start of the journey's date.
  return { arrival: Math.max(0, (departure as number) - wait), departure };
}
