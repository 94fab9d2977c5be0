import { scheduled } from './feeds.js';
import { builtFrom, runOn } from './pipeline.js';
import { replayInto, statusAt } from './realtime.js';

// Stories of 12 January 2026, told in steps: a timetable is built, or Avinor says something.

/** A dump that is made at a time, from rows such as "WF1 BOO 14:00 LKN 14:25", with " C" if it is cancelled. */
export function dumpAt(time, ...legs) {
  const rows = legs.map((leg) => {
    const [flight, ...rest] = leg.replace(/ C$/, '').split(' ');
    const xml = scheduled([flight, ...(rest.length === 4 ? ['2026-01-12'] : []), ...rest].join(' ')).split('\n')[1];
    return leg.endsWith(' C') ? xml.replace('</flight>', '<cancelled>C</cancelled></flight>') : xml;
  });
  return scheduled(rows).replace('2026-01-10T03:00', `2026-01-12T${time}`);
}

/** A response from rows as in `statusAt`, whose times are on that day. */
export const saidAt = (time, airport, ...rows) => ({
  [`${time.replace(':', '')}-${airport}.xml`]: statusAt(
    `2026-01-12T${time}`,
    airport,
    rows.map((row) => row.replace(/(?<=[ @])(?=\d\d:\d\d)/g, '2026-01-12T')),
  ),
});

export const planned = async (input) => (await builtFrom(input, { to: 'write' })).work;

/** The workspace after some steps, of which the first is a timetable. Each replay is a restart. */
export async function after(first, ...steps) {
  const work = await planned(first);
  for (const step of steps)
    if (typeof step === 'string' || step['agency.txt']) await runOn(step, { to: 'write', work });
    else await replayInto(work, step);
  return work;
}
