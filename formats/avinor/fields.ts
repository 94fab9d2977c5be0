/**
 * Avinor has two feeds. The scheduled one lists legs for months ahead, and the status one today's departures and
 * arrivals.
 */
export type Feed = 'scheduled' | 'status';

/** A flight's fields as text, in the order of its feed's `FIELDS`. */
export type FlightRow = (string | null)[];

/** The XML names of each feed's fields, in the order of the source store's columns. An `@` marks an attribute. */
export const FIELDS: Record<Feed, string[]> = {
  scheduled: [
    'flight@id',
    'airline.designator',
    'flight.number',
    'operational.suffix',
    'date.of.operation',
    'departure.station',
    'std',
    'variation.std',
    'arrival.station',
    'sta',
    'variation.sta',
    'aircraft.configuration',
    'aircraft.type',
    'aircraft.owner',
    'service.type',
    'cancelled',
    'route',
    'creation',
  ],
  status: [
    'airport@name',
    'flight@uniqueid',
    'airline',
    'flight_id',
    'dom_int',
    'schedule_time',
    'arr_dep',
    'airport',
    'via_airport',
    'check_in',
    'gate',
    'belt',
    'delayed',
    'status@code',
    'status@time',
  ],
};
