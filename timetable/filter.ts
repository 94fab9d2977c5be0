// Turns what a user names with --line, --operator, --stop and --dates into SQL that chooses journeys.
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
  /** Is told of each name, with the refusal if it fits nothing. If this is given, such a name is passed over. */
  onName?(name: string, refusal?: Error): void;
}

/**
 * The tables whose rows a filter can name. `aliases` are what a row may be called besides its id and that id's last
 * part. `test` gives SQL that tells whether a journey has one of some ids.
 */
const KINDS = {
  lines: { noun: 'line', aliases: 'source_id, public_code, name', test: (ids: string) => `line_id in (${ids})` },
  operators: { noun: 'operator', aliases: 'name', test: (ids: string) => `run_by in (${ids})` },
  stops: {
    noun: 'stop',
    aliases: "source_id, code, name, quay_id, stop_place_id, split_part(stop_place_id, ':', -1), stop_place_name",
    test: (ids: string) => `pattern_id in (select pattern_id from pattern_stops where stop_id in (${ids}))`,
  },
};

type Kind = keyof typeof KINDS;

/** A subquery with one row per `id` of a kind in any of the stores, and `alias` that it may be called by. */
export function aliasesIn(kind: Kind, stores: string[]): string {
  const rows = stores.map((store) => `from ${store}.${kind}`).join(' union all by name ');
  return `(select id, unnest([split_part(id, ':', -1), id, ${KINDS[kind].aliases}]) as alias from (${rows}))`;
}

/** What to tell a user whose name fits nothing: the names that are like it or hold it, or else some that there are. */
async function hintFor(database: Database, aliases: string, name: string): Promise<string> {
  const known = await database.texts(`select distinct alias from ${aliases} where alias is not null order by all`);
  const part = name.trim().toLowerCase();
  const longer = known.filter((alias) => part.length > 2 && !alias.includes(':') && alias.toLowerCase().includes(part));
  const near = [...new Set([...nearMatches(name, known), ...longer])].slice(0, 4);
  if (near.length > 0) return `Did you mean ${listed(near)}?`;
  const shortIds = await database.texts(`select distinct split_part(id, ':', -1) from ${aliases} order by all`);
  return `It has ${listed(shortIds, 4)}.`;
}

/** A name that has commas, and fits nothing as a whole, is taken for several names. */
async function idsNamed(
  database: Database,
  filter: Filter,
  kind: Kind,
  aliases: string,
  name: string,
): Promise<string[]> {
  const ids = await database.texts(`select id from ${aliases} where lower(alias) = lower($name)`, {
    name: name.trim(),
  });
  const named = `${KINDS[kind].noun} "${name}"`;
  if (ids.length > 0) {
    filter.onName?.(named);
  } else if (name.includes(',')) {
    for (const part of name.split(',')) ids.push(...(await idsNamed(database, filter, kind, aliases, part)));
  } else {
    const refusal = badInput(`The timetable has no ${named}. ${await hintFor(database, aliases, name)}`);
    if (!filter.onName) throw refusal;
    filter.onName(named, refusal);
  }
  return ids;
}

/** The ids of the lines, operators or stops that a name fits. A name that fits nothing in any store is refused. */
export const idsCalled = (database: Database, kind: Kind, name: string, stores: string[]): Promise<string[]> =>
  idsNamed(database, {}, kind, aliasesIn(kind, stores), name);

/** SQL that tells whether a date is among the filter's. */
export const isChosenDate = ({ from = '0001-01-01', to = '9999-12-31' }: Filter, date: string): string =>
  `${date} between ${sqlString(from)}::date and ${sqlString(to)}::date`;

/**
 * The ids of the lines, operators or stops that the filter names, as SQL such as `'a','b'`. It is empty if the filter
 * names none. A name that fits nothing in any of the stores is refused.
 */
export async function chosenIds(database: Database, filter: Filter, kind: Kind, stores: string[]): Promise<string> {
  const ids: string[] = [];
  for (const name of filter[kind] ?? [])
    ids.push(...(await idsNamed(database, filter, kind, aliasesIn(kind, stores), name)));
  return ids.map(sqlString).join();
}

/**
 * SQL that tells whether a row of `line_journeys` has the filter's lines, operators and stops. Dates are not tested.
 */
export async function isChosenJourney(database: Database, filter: Filter, stores: string[]): Promise<string> {
  const tests = ['true'];
  for (const kind of Object.keys(KINDS) as Kind[]) {
    const ids = await chosenIds(database, filter, kind, stores);
    if (filter[kind]?.length) tests.push(ids ? KINDS[kind].test(ids) : 'false');
  }
  return tests.join(' and ');
}
