import { type Database, sqlString } from '../base/database.js';
import { badInput } from '../base/failure.js';
import { listed, nearMatches } from '../base/wording.js';

/** A journey is kept if it passes every test that is given, each by any of its values. */
export interface Filter {
  lines?: string[];
  operators?: string[];
  stops?: string[];
  /** The first and last operating date to keep, as YYYY-MM-DD. */
  from?: string;
  to?: string;
}

/** What each thing may be called besides its id, and how a journey is tested for the ids that were named. */
const KINDS = {
  lines: { noun: 'line', aliases: 'source_id, public_code, name', test: (ids: string) => `line_id in (${ids})` },
  operators: { noun: 'operator', aliases: 'name', test: (ids: string) => `run_by in (${ids})` },
  stops: {
    noun: 'stop',
    aliases: "source_id, code, name, quay_id, stop_place_id, split_part(stop_place_id, ':', -1)",
    test: (ids: string) => `pattern_id in (select pattern_id from pattern_stops where stop_id in (${ids}))`,
  },
};
type Kind = keyof typeof KINDS;

const namesIn = (kind: Kind, stores: string[]): string => `(
  select id, unnest([split_part(id, ':', -1), id, ${KINDS[kind].aliases}]) as alias
  from (${stores.map((store) => `from ${store}.${kind}`).join(' union all by name ')}))`;

async function idsNamed(database: Database, kind: Kind, names: string, name: string): Promise<string[]> {
  const ids = await database.texts(`select id from ${names} where lower(alias) = lower($name)`, { name: name.trim() });
  if (ids.length > 0) return ids;
  if (name.includes(',')) {
    for (const part of name.split(',')) ids.push(...(await idsNamed(database, kind, names, part)));
    return ids;
  }
  const aliases = await database.texts(`select distinct alias from ${names} where alias is not null order by all`);
  const near = nearMatches(name, aliases).slice(0, 4);
  const some = await database.texts(`select distinct split_part(id, ':', -1) from ${names} order by all`);
  throw badInput(
    `The timetable has no ${KINDS[kind].noun} "${name}". ${near.length > 0 ? `Did you mean ${listed(near)}?` : `It has ${listed(some, 4)}.`}`,
  );
}

/** SQL that tells whether a date is among the filter's. */
export const isChosenDate = ({ from = '0001-01-01', to = '9999-12-31' }: Filter, date: string): string =>
  `${date} between ${sqlString(from)}::date and ${sqlString(to)}::date`;

/** The ids of what the filter names of one kind, as a list in SQL; empty if it names none. Each name must fit something in one of the stores. */
export async function chosenIds(database: Database, filter: Filter, kind: Kind, stores: string[]): Promise<string> {
  const ids: string[] = [];
  for (const name of filter[kind] ?? []) ids.push(...(await idsNamed(database, kind, namesIn(kind, stores), name)));
  return ids.map(sqlString).join();
}

/** SQL that tells whether a row of `line_journeys` passes the filter. */
export async function isChosenJourney(database: Database, filter: Filter, stores: string[]): Promise<string> {
  const tests = ['true'];
  for (const kind of Object.keys(KINDS) as Kind[]) {
    const ids = await chosenIds(database, filter, kind, stores);
    if (ids) tests.push(KINDS[kind].test(ids));
  }
  return tests.join(' and ');
}
