import { basename } from 'node:path';
import { WEEKDAYS } from '../../base/dates.js';
import { badInput } from '../../base/failure.js';
import { typedDate } from '../../base/typed-dates.js';
import { type Kind, matching } from '../../settings/kinds.js';
import { readTypedTable } from './typed-table.js';

const upper = (text: string): string => text.toUpperCase().replace(/[ -]/g, '');
const airport = matching(/^[A-Z]{3}$/i, "an airport's three letters", upper);

/** A spreadsheet may add midnight to a date. */
const date: Kind<string> = {
  parse: (text) => typedDate(text.replace(/[ T]0?0[:.]00([:.]00)?$/, '')),
  expects: 'a date such as 2026-01-31 or 31.01.2026',
};

const time: Kind<string> = {
  parse(text: string): string | undefined {
    const [, hours, minutes, half] = /^(\d\d?)(?:[:.]|(?<=\d\d))([0-5]\d)(?:[:.]00)? ?([ap]m)?$/i.exec(text) ?? [];
    const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
    return Number(hours) < (half ? 13 : 24) ? `${String(hour).padStart(2, '0')}:${minutes}` : undefined;
  },
  expects: 'a time of day such as 07:05',
};

const NORWEGIAN_DAYS = ['mandag', 'tirsdag', 'onsdag', 'torsdag', 'fredag', 'lørdag', 'søndag'];

/** 0 for Monday, and -1 for a word that is no day. */
function dayNamed(word: string): number {
  if (/^[1-7]$/.test(word)) return Number(word) - 1;
  const fits = (name: string): boolean => word.length > 1 && name.toLowerCase().startsWith(word);
  return Math.max(WEEKDAYS.findIndex(fits), NORWEGIAN_DAYS.findIndex(fits));
}

const weekdays: Kind<string[]> = {
  parse(text: string): string[] | undefined {
    if (/^(daily|daglig)$/i.test(text)) return [...WEEKDAYS];
    const spelt = text.toLowerCase().replace(/ ?[-–] ?/g, '-');
    // Airlines write 1-3-5-- for three days, with a mark in the place of each other day.
    const isByPlace = spelt.length === 7 && [...spelt].every((mark, day) => `${day + 1}.-_`.includes(mark));
    const parts = (isByPlace ? spelt.replace(/\D/g, '') : spelt).split(/[ ,;/.]+|(?<=\d)(?=\d)/).filter(Boolean);
    const spans = parts.map((part) => part.split('-').map(dayNamed));
    if (spans.length === 0 || spans.some((span) => span.length > 2 || span.includes(-1))) return undefined;
    return WEEKDAYS.filter((_, day) =>
      spans.some(([first = 0, last = first]) => (day - first + 7) % 7 <= (last - first + 7) % 7),
    );
  },
  expects: 'days such as Mon-Fri, "Tue Thu" or 135',
};

const REQUIRED = {
  flight: matching(/^[A-Z0-9]{2,3}[ -]?\d{1,5}[A-Z]?$/i, 'a flight number such as WF412', upper),
  origin: airport,
  departs: time,
  destination: airport,
  arrives: time,
  first_date: date,
  last_date: date,
};

/** The rows of source.extra_flights. One that could never give a leg is refused, so that none is missed in silence. */
export const readExtraFlights = (path: string, airports: string[], airlines: string[]): object[] =>
  readTypedTable(path, REQUIRED, { weekdays }).map(({ place, row }) => {
    const { flight, origin, destination, first_date, last_date } = row;
    const [airline = ''] = airlines
      .filter((code) => flight.startsWith(code) && /^\d{1,5}[A-Z]?$/.test(flight.slice(code.length)))
      .sort((a, b) => b.length - a.length);
    const unknown = [origin, destination].find((code) => !airports.includes(code));
    const fault = [
      !airline && `${flight} is of no airline in the airlines table`,
      unknown && `${unknown} is not in the airports table`,
      origin === destination && 'it lands where it takes off',
      last_date < first_date && 'last_date is before first_date',
    ].find(Boolean);
    if (fault) throw badInput(`${place}: ${fault}.`);
    const [flight_number, suffix = ''] = flight.slice(airline.length).split(/(?=[A-Z])/);
    const line = Number(place.split(':').at(-1));
    return { ...row, file: basename(path), line, airline, flight_number, suffix, weekdays: row.weekdays ?? WEEKDAYS };
  });
