import { type Database, sqlString } from '../../base/database.js';
import { MINUTE } from '../../base/dates.js';
import { badInput } from '../../base/failure.js';
import { readSql } from '../../base/package.js';
import { listed } from '../../base/wording.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { chosenIds, type Filter } from '../../timetable/filter.js';
import type { Figures, GROUPINGS, Punctuality } from './figures.js';
import { LogFiles } from '../log-files.js';
import { withObservations } from '../views.js';

export interface PunctualityRequest extends Filter {
  kind: Punctuality['kind'];
  groupings: string[];
  flights?: string[];
  /** In milliseconds. */
  threshold?: number;
  hasAbroad?: boolean;
}

const KEYS: Record<(typeof GROUPINGS)[number], [id: string, name: string]> = {
  airline: ['operator_id', 'operator_name'],
  airport: ['stop_id', 'stop_name'],
  line: ['line_id', 'line_name'],
  day: ['day::varchar', 'day::varchar'],
};

const within = (name: string, seconds: number): string =>
  `count(*) filter (delay <= ${seconds}) as "${name}", round(100 * "${name}" / nullif(measured, 0), 1) as ${name}Percent`;

function figuresBy(database: Database, grouping: string, chosen: string, threshold?: number): Promise<Figures[]> {
  const keys =
    grouping === 'all' ? [["'all'", "'all'"]] : grouping.split('+').map((part) => KEYS[part as keyof typeof KEYS]);
  return database.rows(`
    select concat_ws(' ', ${keys.map(([id]) => id)}) as id, min(concat_ws(', ', ${keys.map(([, name]) => name)})) as name,
      count(*) as planned, count(delay) as measured, ${within('within15', 900)},
      round(quantile_cont(delay, 0.5) / 60, 1) as medianMinutes, round(quantile_cont(delay, 0.9) / 60, 1) as p90Minutes,
      count(*) filter (is_cancelled) as cancelled, planned - measured - cancelled as noData, count(*) filter (is_estimated) as estimated
      ${threshold === undefined ? '' : `, ${within('within', threshold / 1000)}`}
    from counted where ${chosen} group by 1 order by 1`);
}

/** What was watched may be in no timetable now, so it has its own names. */
const WATCHED = `
  create schema watched;
  create view watched.lines as select distinct line_id as id, null::varchar as source_id, line_code as public_code, line_name as name from counted;
  create view watched.operators as select distinct operator_id as id, operator_name as name from counted;
  create view watched.stops as
  select distinct stop_id as id, null::varchar as source_id, stop_code as code, stop_name as name, quay_id, null::varchar as stop_place_id from counted`;

async function flightsNamed(database: Database, typed: string[]): Promise<string> {
  const flights = typed.flatMap((names) => names.split(',')).map((name) => name.replaceAll(' ', '').toUpperCase());
  const known = new Set(await database.texts('select distinct upper(public_code) from counted'));
  const unknown = flights.filter((flight) => !known.has(flight));
  if (unknown.length > 0) throw badInput(`${listed(unknown)} was not planned on those days.`);
  return flights.map(sqlString).join();
}

/** SQL that tells whether a row of `counted` passes the filters. */
async function isChosen(database: Database, request: PunctualityRequest): Promise<string> {
  await database.run(WATCHED);
  const hasTimetable =
    (await database.count("duckdb_tables where database_name = 'target' and table_name = 'stops'")) > 0;
  const stores = ['watched', ...(hasTimetable ? ['target'] : [])];
  const lists = {
    line_id: await chosenIds(database, request, 'lines', stores),
    operator_id: await chosenIds(database, request, 'operators', stores),
    stop_id: await chosenIds(database, request, 'stops', stores),
    'upper(public_code)': request.flights ? await flightsNamed(database, request.flights) : '',
  };
  return ['true', ...Object.entries(lists).flatMap(([column, list]) => (list ? `${column} in (${list})` : []))].join(
    ' and ',
  );
}

const GAPS = `
  select strftime(from_time, '%Y-%m-%dT%H:%M:%SZ') as "from", strftime(to_time, '%Y-%m-%dT%H:%M:%SZ') as "to", minutes
  from observations.gaps where to_time::date >= $first::date and from_time::date <= $last::date order by from_time`;

/** Planned against actual, for the days that were watched. */
export async function measurePunctuality(invocation: Invocation, request: PunctualityRequest): Promise<Punctuality> {
  const { kind, from: first = '1900-01-01', to: last = '9999-01-01', threshold, hasAbroad } = request;
  const files = new LogFiles(invocation.workspace.observations);
  if (!files.exists)
    throw badInput(
      `Nothing has been recorded in ${invocation.workspace.folder}.\nStart with "rutefly watch", or try "rutefly watch --sample".`,
    );
  const measure = async (database: Database): Promise<Punctuality> => {
    await database.run(`create table counted as ${readSql('realtime/punctuality/counted.sql')}`, { kind, first, last });
    if ((await database.count('counted')) === 0)
      throw badInput(
        `No ${kind} was planned on the days that were recorded${(request.from ?? request.to) ? ' and asked for' : ''}.\nThe workspace needs the timetable of those days.`,
      );
    const filter = await isChosen(database, request);
    const abroad = hasAbroad ? 0 : await database.count(`counted where is_abroad and ${filter}`);
    const chosen = hasAbroad ? filter : `not is_abroad and ${filter}`;
    const [all] = await figuresBy(database, 'all', chosen, threshold);
    if (!all)
      throw badInput(
        abroad > 0
          ? 'Only flights abroad pass the filters. Add --abroad.'
          : `No ${kind} of those days passes all the filters.`,
      );
    const groups: Punctuality['groups'] = {};
    for (const grouping of request.groupings) groups[grouping] = await figuresBy(database, grouping, chosen, threshold);
    const { flights, operators, lines, stops } = request;
    const filters = Object.entries({ flight: flights, operator: operators, line: lines, stop: stops }).flatMap(
      ([noun, names]) => (names ? `${noun} ${names.join(', ')}` : []),
    );
    return {
      ...{ kind, filters, thresholdMinutes: (threshold ?? 15 * MINUTE) / MINUTE, all, groups, abroad },
      gaps: await database.rows(GAPS, { first, last }),
      unmatched: await database.count(
        `match_rows where not is_matched and kind = '${kind}' and day between ${sqlString(first)} and ${sqlString(last)}`,
      ),
      isFromAvinor: (await database.count("counted where source = 'avinor' or starts_with(line_id, 'AVI:')")) > 0,
      isSynthetic: files.isSynthetic,
    };
  };
  return withObservations(invocation, measure, request);
}
