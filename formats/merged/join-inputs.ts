// The steps of a merge's import that join its inputs and that SQL alone cannot do: to read the stops in the user's table
// of transfers as the filters do, and to find the walks between inputs as `trip` does.
import type { Database } from '../../base/database.js';
import { badInput } from '../../base/failure.js';
import { groupBy } from '../../base/grouping.js';
import { aliasesIn } from '../../timetable/filter.js';
import { usualChangeSeconds } from '../../timetable/travel/changes.js';
import { Walks } from '../../timetable/travel/walks.js';

/** Fills given_stops. A name that fits stops in different places is refused. */
async function findGivenStops(database: Database): Promise<void> {
  const names = '(select unnest([from_stop, to_stop]) as name from source.given_transfers)';
  await database.run(`
    insert into target.given_stops
    select distinct name, id from ${names} join ${aliasesIn('stops', ['target'])} on lower(alias) = lower(name)`);
  const [unclear] = await database.rowsOf('formats/merged/unclear_stops.sql');
  if (unclear) throw badInput(unclear.message);
}

/** Fills nearby_stops. Two stops that one input has both are left out, since it is for that input to join them. */
async function findWalks(database: Database): Promise<void> {
  const terms = await database.rowOf('formats/merged/terms.sql');
  const served = groupBy(await database.tableRows('target.stop_inputs'), ({ stop_id }) => stop_id);
  const stops = await database.rowsOf('timetable/travel/stops.sql');
  const quays = new Map(
    stops.flatMap((stop) => {
      const rows = served.get(stop.id);
      if (!rows) return [];
      return [[stop, { inputs: rows.map(({ input }) => input), hasFlights: rows.some((row) => row.has_flights) }]];
    }),
  );
  const walks = new Walks(stops, terms.maxWalkMetres);
  const nearby = await database.appender('target.nearby_stops');
  try {
    for (const [from, here] of quays) {
      for (const to of walks.candidatesFor(from)) {
        const there = quays.get(to);
        if (!there || here.inputs.some((input) => there.inputs.includes(input))) continue;
        const walk = walks.shortWalk(from, to);
        if (!walk) continue;
        const seconds = usualChangeSeconds(terms.changeTimes, walk, here.hasFlights || there.hasFlights);
        nearby.append([from.id, to.id, walk.metres, seconds]);
      }
    }
  } finally {
    nearby.close();
  }
}

/** The import runs each of these once it has filled that table. */
export const AFTER = { 'target.stops': findGivenStops, 'target.stop_inputs': findWalks };
