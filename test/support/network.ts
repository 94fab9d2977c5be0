import { readFileSync } from 'node:fs';
import { addDays, daily, row, status } from './feeds.js';
import { fileOf } from './files.js';

export const TODAY = new Date().toISOString().slice(0, 10);
export const day = (offset) => addDays(TODAY, offset);

/** The airports table, cut down to these. */
export function airportsFile(...codes) {
  const lines = readFileSync('data/airports.csv', 'utf8').split('\n');
  return fileOf(
    lines.filter((line, index) => index === 0 || codes.includes(line.slice(0, 3))).join('\n'),
    'airports.csv',
  );
}

const HOPS = ['OSL BGO', 'BGO OSL', 'OSL TRD', 'TRD OSL', 'OSL SVG', 'SVG OSL'];
export const AIRPORTS = ['OSL', 'BGO', 'TRD', 'SVG'];

/** Synthetic flights from yesterday on: four a day each way between Oslo and three cities. */
export const flights = (days) =>
  daily(
    days + 2,
    (date) =>
      HOPS.flatMap((hop, route) =>
        [10, 12, 14, 16].map((hour) => {
          const [origin, destination] = hop.split(' ');
          return {
            code: `SK${route + 1}${hour}`,
            date,
            origin,
            destination,
            departs: `${hour}:00`,
            arrives: `${hour}:55`,
          };
        }),
      ),
    day(-1),
  );

export const asRow = ({ code, date, origin, departs, destination, arrives, isCancelled }) =>
  row([code, date, origin, departs, destination, arrives].join(' '), { cancelled: isCancelled ? 'C' : undefined });

export const asStatus = (airport, all) =>
  status(
    airport,
    all.flatMap(({ code, date, origin, departs, destination, arrives }, id) => [
      ...(origin === airport ? [`${id} ${code} D ${date}T${departs} ${destination}`] : []),
      ...(destination === airport ? [`${id} ${code} A ${date}T${arrives} ${origin}`] : []),
    ]),
  );

/** A stop register, from [quay number, version, imported ids]. */
export const register = (...quays) =>
  `<PublicationDelivery><dataObjects><SiteFrame><stopPlaces>${quays
    .map(
      ([number, version, ids]) =>
        `<StopPlace id="NSR:StopPlace:${number}"><quays><Quay id="NSR:Quay:${number}" version="${version}"><keyList><KeyValue><Key>imported-id</Key><Value>${ids}</Value></KeyValue></keyList></Quay></quays></StopPlace>`,
    )
    .join('')}</stopPlaces></SiteFrame></dataObjects></PublicationDelivery>`;
