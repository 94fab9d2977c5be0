const tags = (fields) =>
  Object.entries(fields)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `<${name}>${value}</${name}>`)
    .join('');

/** A row of the scheduled feed from "WF800 2026-01-12 BOO 07:00 LKN 07:25". */
export function row(text, more = {}) {
  const [flight, date, origin, std, destination, sta] = text.split(' ');
  const [, airline, number] = /^([A-Z]{3}|..)(\d+)$/.exec(flight);
  return `<flight id="1">${tags({
    'airline.designator': airline,
    'flight.number': number,
    'date.of.operation': `${date}Z`,
    'departure.station': origin,
    std: `${std}:00Z`,
    'arrival.station': destination,
    sta: `${sta}:00Z`,
    'service.type': 'J',
    ...more,
  })}</flight>`;
}

/** A response of the scheduled feed. Row N stands on line N + 1. */
export const scheduled = (...rows) =>
  `<flights airport="BOO" time="2026-01-10T03:00:00Z">\n${rows
    .flat()
    .map((text) => `${text.startsWith('<') ? text : row(text)}\n`)
    .join('')}</flights>\n`;

/** A response of the status feed from rows such as "17 WF800 D 2026-01-12T07:00 LKN", with optional vias and "!C" for a status. */
export function status(airport, ...rows) {
  const flights = rows.flat().map((text) => {
    const [main, code] = text.split(' !');
    const [id, flight_id, arr_dep, time, farEnd, via_airport] = main.split(' ');
    const fields = {
      airline: flight_id.slice(0, 2),
      flight_id,
      schedule_time: `${time}:00Z`,
      arr_dep,
      airport: farEnd,
      via_airport,
    };
    return `<flight uniqueID="${id}">${tags(fields)}${code ? `<status code="${code}"/>` : ''}</flight>\n`;
  });
  return `<airport name="${airport}"><flights lastUpdate="2026-01-10T03:00:00.123456789Z">\n${flights.join('')}</flights></airport>`;
}

export const addDays = (date, days) => new Date(Date.parse(date) + days * 86_400_000).toISOString().slice(0, 10);

/** What `make` gives for each of some consecutive dates. */
export const daily = (days, make, from = '2026-01-01') =>
  Array.from({ length: days }, (_, day) => make(addDays(from, day), day)).flat();

export const ONE_FLIGHT = scheduled('WF800 2026-01-12 BOO 07:00 LKN 07:25');
export const TWO_LEGS = scheduled('WF810 2026-01-12 BOO 07:00 LKN 07:25', 'WF810 2026-01-12 LKN 08:25 SVJ 08:45');
