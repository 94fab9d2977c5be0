// Makes the times of a journey comparable, in a delivery that is read as a whole. Publishers leave out a day offset
// that follows from the times around it, and a journey that crosses a border may give each time with its zone.
import { Clock, secondsOf, type Written } from '../../formats/netex/read/times.js';
import type { Call } from './passing-times.js';

const isTimed = ({ arrival }: Call): boolean => arrival !== undefined;
const namesZones = (calls: Call[]): boolean => calls.every((call) => call.zone !== undefined || !isTimed(call));

/**
 * Sets each call's times as the import reads them. Where a time passes midnight and nothing in its call says so, the
 * times are left as they are written, and so run backwards.
 */
export function settleTimes(calls: Call[]): void {
  const hasZones = namesZones(calls);
  const clock = new Clock();
  for (const call of calls) {
    const written = (kind: 'Arrival' | 'Departure'): Written => {
      const time = call.timeOf(kind);
      const ahead = hasZones ? 60 * (call.zoneOf(kind) ?? 0) : 0;
      return time === undefined ? {} : { clock: time - ahead, days: call.writtenOffsetOf(kind) };
    };
    const arrival = written('Arrival');
    const departure = written('Departure');
    const literal = { arrival: secondsOf(arrival), departure: secondsOf(departure) };
    const read = clock.call(arrival, departure);
    const times = clock.lacksDayOffset ? literal : read;
    call.lacksDayOffset = times.arrival !== literal.arrival || times.departure !== literal.departure;
    call.isInUtc = hasZones && isTimed(call);
    call.arrival = times.arrival ?? times.departure;
    call.departure = times.departure ?? times.arrival;
  }
}

export const timedCalls = (calls: Call[]): Call[] => (calls.every(isTimed) ? calls : calls.filter(isTimed));
