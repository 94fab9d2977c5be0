// The legs stage: turns the rows of either feed into legs, and gives every other row a reason why it is dropped.
// A leg is one take-off and landing of a flight. Avinor's scheduled feed has one row for each, and its status feed has
// two: a departure and an arrival.
import { badInput } from '../../base/failure.js';
import { counted, figure } from '../../base/wording.js';
import { factsOf, type StageContext, type StageResult, type Warning } from '../../pipeline/stage.js';
import { fixFlights } from '../fixes/flights.js';
import { storeFlightDataset } from '../flight-dataset.js';
import { load } from '../load/stage.js';
import { changesToFeed } from './feed-changes.js';
import { codesAbroad, newAirportsIn } from './new-airports.js';
import { type LegsFacts, schemas, sqlFor, TESTS } from './stage.js';

function refuseTooManyUnreadable(notes: Warning[], unreadable: number, rows: number, maxUnreadable: number): void {
  if (unreadable * 100 <= rows * maxUnreadable) return;
  const share = `${figure(unreadable)} of ${counted(rows, 'row')}`;
  const first = notes.find(({ kind }) => kind === 'unreadable_rows')?.subject;
  throw badInput(
    `${share} cannot be read, which is more than ${maxUnreadable}% (maxUnreadable).\nThe first is at ${first}. Get a new dump, or raise maxUnreadable to go on without those rows.`,
  );
}

export async function run(context: StageContext): Promise<StageResult<LegsFacts>> {
  const { settings } = context;
  const loaded = factsOf(load, context.records);
  const feed = loaded?.feed === 'status' ? 'status' : 'scheduled';
  const steps = await context.sqlSteps(...schemas());
  const { database } = steps;
  await storeFlightDataset(database);
  await fixFlights(database, context, feed);
  const hasExtraFlights = (await database.count('source.extra_flights')) > 0;
  await steps.fill(sqlFor(feed, hasExtraFlights));

  const rows = await database.count(`source.${feed}_rows`);
  const legs = await database.count('target.legs');
  const reasons = await database.rowsOf('stages/legs/notes/dropped_by_reason.sql');
  const dropped: LegsFacts['dropped'] = Object.fromEntries(reasons.map(({ reason, total }) => [reason, total]));

  const abroad = dropped.unlisted_airport ? await codesAbroad(database) : [];
  const notes = await steps.test(TESTS, { least: settings.missingAirportRows, abroad });
  refuseTooManyUnreadable(notes, dropped.unreadable ?? 0, rows, settings.maxUnreadable);
  if (legs === 0) {
    const totals = reasons.map(({ reason, total }) => `${figure(total)} ${reason}`).join(', ');
    const why = rows === 0 ? 'it lists no flights' : `every row was dropped (${totals})`;
    throw badInput(`${loaded?.dump ?? 'The dump'} has nothing to publish: ${why}.`);
  }
  const { warnings, ...changes } = await changesToFeed(database, settings.fixes ?? [], hasExtraFlights);
  const hasNewAirports = notes.some(({ kind }) => kind === 'new_airport');
  const newAirports = hasNewAirports ? await newAirportsIn(database, abroad) : undefined;
  return {
    rowsIn: rows,
    rowsOut: legs,
    facts: { dropped, ...changes, ...(newAirports && { newAirports }) },
    warnings: [...notes, ...warnings],
  };
}
