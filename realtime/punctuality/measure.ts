// Works out the figures of punctuality. The events of the watched days go into the table `counted`, which is then grouped.
import { type Database, sqlString } from '../../base/database.js';
import { MINUTE } from '../../base/dates.js';
import { badInput } from '../../base/failure.js';
import { listed } from '../../base/wording.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { chosenIds, type Filter } from '../../timetable/filter.js';
import { LogFiles } from '../log-files.js';
import { attachedDataset } from '../plan/stores.js';
import { withObservations } from '../views.js';
import { coverageIn } from './coverage.js';
import type { Figures, Punctuality } from './figures.js';

export interface PunctualityRequest extends Filter {
  kind: Punctuality['kind'];
  /** Each is one of `GROUPINGS`, or several joined by a plus sign. */
  groupings: string[];
  flights?: string[];
  /** In milliseconds. */
  threshold?: number;
  hasAbroad?: boolean;
}

/** The figures for each group of a grouping such as [airline, day]. With no parts, all events are one group. */
async function figuresBy(database: Database, parts: string[], request: PunctualityRequest): Promise<Figures[]> {
  const { threshold, hasAbroad = false } = request;
  const rows = await database.rowsOf('realtime/punctuality/figures.sql', {
    parts,
    threshold: threshold === undefined ? null : threshold / 1000,
    has_abroad: hasAbroad,
  });
  return threshold === undefined ? rows.map(({ within, withinPercent, ...figures }) => figures) : rows;
}

/** The flight numbers that the user typed, as a list in SQL. Each must be among the events. */
async function flightsNamed(database: Database, typed: string[]): Promise<string> {
  const flights = typed.flatMap((names) => names.split(',')).map((name) => name.replaceAll(' ', '').toUpperCase());
  const known = new Set(await database.texts('select distinct upper(public_code) from counted'));
  const unknown = flights.filter((flight) => !known.has(flight));
  if (unknown.length > 0) throw badInput(`${listed(unknown)} was not planned on those days.`);
  return flights.map(sqlString).join();
}

/**
 * Removes the events, and the flawed rows of the log, that do not pass the filters.
 * A name may be one from the events or from today's timetable.
 */
async function applyFilters(database: Database, request: PunctualityRequest, hasTimetable: boolean): Promise<void> {
  await database.runFile('realtime/punctuality/watched.sql');
  const stores = hasTimetable ? ['watched', 'target'] : ['watched'];
  const chosen = {
    line_id: await chosenIds(database, request, 'lines', stores),
    operator_id: await chosenIds(database, request, 'operators', stores),
    stop_id: await chosenIds(database, request, 'stops', stores),
    'upper(public_code)': request.flights ? await flightsNamed(database, request.flights) : '',
  };
  for (const [column, values] of Object.entries(chosen))
    for (const table of values ? ['counted', 'flawed'] : [])
      await database.run(`delete from ${table} where (${column} in (${values})) is not true`);
}

/** The filters in words, such as "stop BOO". */
function filterWords({ flights, operators, lines, stops }: PunctualityRequest): string[] {
  const byNoun = { flight: flights, operator: operators, line: lines, stop: stops };
  return Object.entries(byNoun).flatMap(([noun, names]) => (names ? `${noun} ${names.join(', ')}` : []));
}

async function measure(database: Database, request: PunctualityRequest, isSynthetic: boolean): Promise<Punctuality> {
  const { kind, from: first = '1900-01-01', to: last = '9999-01-01', threshold = 15 * MINUTE } = request;
  await database.fillTemporary('realtime/punctuality/answers.sql');
  await database.fillTemporary('realtime/punctuality/counted.sql', { kind, first, last });
  if ((await database.count('counted')) === 0) {
    const days = (request.from ?? request.to) ? 'recorded and asked for' : 'recorded';
    throw badInput(
      `No ${kind} was planned on the days that were ${days}.\nThe workspace needs the timetable of those days.`,
    );
  }
  const dataset = await attachedDataset(database);
  // The days that are counted may have had another timetable than the workspace has now.
  const avinorEvents = await database.count("counted where source = 'avinor' or ($is_flights and mode = 'air')", {
    is_flights: dataset?.is_flights ?? false,
  });
  const [time_zone = 'UTC'] = await database.texts('select mode(time_zone) from counted');
  await database.fillTemporary('realtime/punctuality/flawed.sql', { first, last, time_zone });

  await applyFilters(database, request, dataset !== undefined);
  const { hasAbroad: has_abroad = false } = request;
  const abroad = has_abroad ? 0 : await database.count('counted where is_abroad and is_due');
  const [all] = await figuresBy(database, [], request);
  if (!all && (await database.count('counted')) > 0)
    throw badInput('Only flights abroad pass the filters. Add --abroad.');
  if (!all) throw badInput(`No ${kind} of those days passes all the filters. Remove or widen one.`);
  const groups: Punctuality['groups'] = {};
  for (const grouping of request.groupings) groups[grouping] = await figuresBy(database, grouping.split('+'), request);
  const unwatched = 'counted where not is_due and not is_predicted and ($has_abroad or not is_abroad)';
  return {
    kind,
    filters: filterWords(request),
    thresholdMinutes: threshold / MINUTE,
    all,
    groups,
    abroad,
    gaps: await database.rowsOf('realtime/punctuality/gaps.sql', { first, last, time_zone }),
    watched: await database.rowOf('realtime/punctuality/watched_span.sql', { first, last, time_zone }),
    unwatched: await database.count(unwatched, { has_abroad }),
    unmatched: await database.count('flawed where is_unmatched'),
    contradictory: await database.count('flawed where is_contradictory'),
    ...(await coverageIn(database)),
    isFromAvinor: avinorEvents > 0,
    isSynthetic,
  };
}

/** Compares what was planned with what happened, on the days that were watched. */
export async function measurePunctuality(invocation: Invocation, request: PunctualityRequest): Promise<Punctuality> {
  const { folder, observations } = invocation.workspace;
  const files = new LogFiles(observations);
  if (!files.exists)
    throw badInput(
      `Nothing has been recorded in ${folder}.\nStart with "rutefly watch", or try "rutefly watch --sample".`,
    );
  return withObservations(invocation, (database) => measure(database, request, files.isSynthetic), request);
}
