import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import { expect } from 'vitest';
import { unzip } from '../support/files.js';
import { material, testWith } from '../support/needs.js';
import { runOn } from '../support/pipeline.js';

// Breaks one reference in a real delivery. Each kind of reference gets its turn before any gets a second, since most
// references of a delivery are of two or three kinds. BROKEN_REFERENCES says how many to break in each delivery.

const test = testWith('material');
const BREAKS = Number(process.env.BROKEN_REFERENCES ?? 5);
const SEED = 25;

const DELIVERIES = [
  'netex/flb.zip',
  'netex/ruter-minimal',
  'netex/avi.zip',
  'netex/epip-hamburg',
  'europe/france',
  'europe/switzerland.xml',
  'europe/norway-template.xml',
  'gtfs/caltrain-2016.zip',
  'flytoget/gtfs.zip',
];

async function filesOf(path) {
  if (path.endsWith('.zip')) return unzip(path);
  if (!statSync(path).isDirectory()) return { 'delivery.xml': readFileSync(path, 'utf8') };
  const names = readdirSync(path, { recursive: true }).filter((name) => name.endsWith('.xml'));
  return Object.fromEntries(names.map((name) => [name.replaceAll('/', '-'), readFileSync(join(path, name), 'utf8')]));
}

/** Each reference of a file, with its kind, its id, and a function that gives the file with another id there. */
function* referencesInXml(text) {
  const open = [];
  for (const { 0: tag, 1: slash, 2: name, index } of text.matchAll(/<!--.*?-->|<(\/?)([\w:]+)[^>]*>/gs)) {
    if (!name) continue;
    if (slash) open.pop();
    const id = /\sref="([^"]+)"/.exec(tag)?.[1];
    const edit = (other) =>
      text.slice(0, index) + tag.replace(`ref="${id}"`, `ref="${other}"`) + text.slice(index + tag.length);
    if (id) yield { kind: `${open.findLast((outer) => outer < 'a')}/${name}`, id, edit };
    if (!slash && !tag.endsWith('/>')) open.push(name);
  }
}

const GTFS_REFERENCES = {
  'stops.txt': ['parent_station'],
  'routes.txt': ['agency_id'],
  'trips.txt': ['route_id', 'service_id', 'shape_id'],
  'stop_times.txt': ['trip_id', 'stop_id'],
  'calendar_dates.txt': ['service_id'],
  'frequencies.txt': ['trip_id'],
  'transfers.txt': ['from_stop_id', 'to_stop_id', 'from_trip_id', 'to_trip_id'],
};

function* referencesInTable(text, name) {
  if (!GTFS_REFERENCES[name]) return;
  const rows = parse(text, { columns: true, bom: true });
  for (const [index, row] of rows.entries()) {
    // A date that is added defines its service, and so refers to nothing.
    if (row.exception_type === '1') continue;
    for (const column of GTFS_REFERENCES[name].filter((each) => row[each])) {
      const edit = (other) => stringify(rows.with(index, { ...row, [column]: other }), { header: true });
      yield { kind: `${name}/${column}`, id: row[column], edit };
    }
  }
}

const DAMAGES = [
  (id) => `lost-${id.replaceAll(':', '-')}`,
  (id) => (id.includes(':') ? id.split(':').at(-1) : `0${id}`),
  (id) => (id === id.toLowerCase() ? `X:${id}` : id.toLowerCase()),
];

/** The references to break, each with the file that it gives. */
function breaksIn(files) {
  const byKind = {};
  for (const [name, text] of Object.entries(files))
    for (const reference of name.endsWith('.xml') ? referencesInXml(text) : referencesInTable(text, name)) {
      byKind[reference.kind] ??= [];
      byKind[reference.kind].push({ ...reference, name });
    }
  const all = Object.keys(byKind);
  const [kinds] = fc.sample(fc.shuffledSubarray(all, { minLength: all.length }), { seed: SEED, numRuns: 1 });
  const draws = fc.sample(fc.noBias(fc.tuple(fc.nat(), fc.constantFrom(...DAMAGES))), { seed: SEED, numRuns: BREAKS });
  return draws.map(([number, damage], turn) => {
    const references = byKind[kinds[turn % kinds.length]];
    const { kind, name, id, edit } = references[number % references.length];
    return { what: `${kind} ${id} in ${name} as ${damage(id)}`, id: damage(id), changed: { [name]: edit(damage(id)) } };
  });
}

const DATED_JOURNEYS = `
  with calls as (
    select journeys.id, journeys.source_id, string_agg(concat_ws(' ', stops.source_id, arrival, departure), ', ' order by position) as calls
    from target.journeys join target.passing_times on journey_id = journeys.id
    join target.pattern_stops using (pattern_id, position) join target.stops on stops.id = stop_id group by all)
  select source_id, md5(calls), bit_xor(hash(date))::varchar from target.dated_journeys join calls on id = journey_id group by all order by all`;

async function imported(files) {
  const run = await runOn(files, { to: 'import', set: { maxUnusable: '100%' } });
  if (run.failure) return { journeys: [], summary: run.failure.message.split('\n') };
  return { journeys: await run.query(DATED_JOURNEYS), summary: run.warnings.map(({ message }) => message) };
}

for (const name of DELIVERIES)
  test(
    `with one reference broken, ${name} has the same dated journeys, or the summary says why not`,
    async () => {
      const files = await filesOf(material('data', name));
      const before = await imported(files);
      expect(before.journeys.length).toBeGreaterThan(0);
      for (const { what, id, changed } of breaksIn(files)) {
        const after = await imported({ ...files, ...changed });
        if (String(after.journeys) === String(before.journeys)) continue;
        const told = after.summary.filter((message) => !before.summary.includes(message)).join('\n');
        const isLeftOut = told.includes('Left out as');
        // Only a row that names no owner at all, such as an exclusion, can change a journey that is still published.
        const isPassedOver = told.includes('Such a row is passed over');
        const altered = after.journeys.filter((journey) => !before.journeys.includes(journey));
        expect.soft(isLeftOut || isPassedOver, `${what}: ${told}`).toBe(true);
        expect.soft(isPassedOver ? [] : altered, `${what}: ${told}`).toEqual([]);
        expect.soft(told, what).toContain(id);
      }
    },
    60_000 + BREAKS * 20_000,
  );
