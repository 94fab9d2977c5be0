// The benchmark, run by `npm run bench`. It times whole commands in several rounds, and prints a table of the medians.
// A "floor" is the least work that any program must do on the same input. Each time is compared with one.
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { withBundle, xmlMembers } from '../base/files/bundle.js';
import { packagePath } from '../base/package.js';
import { columns, print } from '../cli/text/terminal.js';
import { writeSyntheticDump } from '../formats/avinor/synthetic-dump.js';
import { officialSchema } from '../validation/schemas.js';
import { writeThinnedArchive } from './archive.js';
import { writeCopiedFeed } from './copied-feed.js';
import { type Measurement, measure, median, timed } from './measure.js';
import { writeSmallFeed } from './small-feed.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: 'string', default: '5' },
    only: { type: 'string', default: '' },
    gtfs: { type: 'string' },
    copies: { type: 'string', default: '5' },
    'line-copies': { type: 'string' },
    delivery: { type: 'string' },
    examples: { type: 'string' },
    'examples-xsd': { type: 'string' },
  },
});
const { gtfs, 'line-copies': lineCopies, examples, 'examples-xsd': examplesXsd = '' } = values;
const FULL_SIZE = { seed: 1, from: '2030-01-01', days: 120, flights: 300 };
const BACKFILL_DUMPS = 10;
const DELIVERIES = 100;

const scratch = mkdtempSync(join(tmpdir(), 'rutefly-bench-'));
const at = (name: string): string => join(scratch, name);
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

const made = new Set<string>();
/** The path of an input that is made when a row of the table first needs it. */
function input(name: string, make: (path: string) => unknown): string {
  if (!made.has(name)) make(at(name));
  made.add(name);
  return at(name);
}

const generated = (name: string, times: number, file?: string): string =>
  input(name, (path) => writeSyntheticDump(path, { ...FULL_SIZE, flights: times * FULL_SIZE.flights }, file));
const dump = positionals[0] ?? generated('once', 1);

// The floor is measured on plain files, so a zip is unpacked for it first.
async function unpack(path: string, name: string): Promise<void> {
  mkdirSync(at(name));
  await withBundle(path, async (bundle) => {
    for (const member of xmlMembers(bundle))
      await writeFile(join(at(name), basename(member.name, '.gz')), member.bytes());
  });
}
await unpack(dump, 'plain');
const archive = (): string => input('archive', (path) => writeThinnedArchive(at('plain'), path, BACKFILL_DUMPS));

const rutefly = (...args: string[]): Measurement => measure(scratch, 'cli/main.js', args);
/** Runs a command on the workspace that has been built once, before the rounds. */
const onBuilt = (...args: string[]): Measurement => rutefly(...args, '--work', at('built'));
/** Removes what is at a path, and gives the path. */
function fresh(path: string): string {
  rmSync(path, { recursive: true, force: true });
  return path;
}
/** Runs a command on a new workspace, with the schema cache `cold` emptied. */
function afresh(...args: string[]): Measurement {
  fresh(at('cold'));
  return rutefly(...args, '--work', fresh(at('new')));
}

const { validation, rows } = JSON.parse(onBuilt('run', dump, '--json').stdout);
const [{ flight }] = JSON.parse(onBuilt('sql', 'select mode(public_code) as flight from journeys', '--json').stdout);
const stageTimes = new Map<string, number[]>();

/** A question that has an answer in a workspace: the ends of its longest journey, on its busiest date. */
function tripIn(work: string): string[] {
  const asked = rutefly('sql', '--file', packagePath('bench/long_trip.sql'), '--json', '--work', work);
  const [{ origin, destination, date }] = JSON.parse(asked.stdout);
  return [origin, destination, '--date', date];
}

/** The rows for a GTFS feed that is copied several times. Their floor is a pass over the feed's NeTEx. */
async function copiedRows(feed: string, copies: number): Promise<[string, () => Measurement][]> {
  const input = at(`feed-${copies}`);
  const work = at(`work-${copies}`);
  const netex = join(work, 'out/netex.zip');
  const out = at(`gtfs-${copies}.zip`);
  await writeCopiedFeed(feed, input, copies);
  rutefly('run', input, '--to', 'write', '--work', work);
  await unpack(netex, `plain-${copies}`);
  return Object.entries({
    floor: () => measure(scratch, 'bench/floor.js', [at(`plain-${copies}`)]),
    'GTFS to validated NeTEx': () => afresh('run', input),
    'validate its NeTEx': () => rutefly('validate', netex, '--profile', 'nordic'),
    'validate its NeTEx as a whole': () => rutefly('validate', netex, '--profile', 'general'),
    'load and import its NeTEx': () => afresh('run', netex, '--to', 'import'),
    trip: () => rutefly('trip', ...tripIn(work), '--work', work),
    'to GTFS': () => rutefly('export', '--format', 'gtfs', '--out', out, '--work', work),
    'diff with its GTFS': () => rutefly('diff', input, out),
    'diff with its NeTEx': () => rutefly('diff', input, netex),
  }).map(([name, work]) => [`${copies} copies, ${name}`, work]);
}

/** The rows for many copies of a small delivery, which must be valid. Their floor is a command for each. */
function deliveriesRows(delivery: string): Record<string, () => Measurement> {
  const copies = Array.from({ length: DELIVERIES }, (_, index) => at(`${index}-${basename(delivery)}`));
  for (const copy of copies) copyFileSync(delivery, copy);
  const nightly = (): Measurement =>
    rutefly('validate', ...copies, '--report', at('nightly'), '--baseline', at('nightly'));
  // The first night has no baseline to compare with.
  nightly();
  return {
    [`${DELIVERIES} deliveries, floor: a command for each`]() {
      const results = copies.map((copy) => rutefly('validate', copy));
      const seconds = results.reduce((total, result) => total + result.seconds, 0);
      return { seconds, megabytes: Math.max(...results.map(({ megabytes }) => megabytes)), busyCores: 0, stdout: '' };
    },
    [`${DELIVERIES} deliveries, one command`]: () => rutefly('validate', ...copies),
    [`${DELIVERIES} deliveries, with reports and a baseline`]: nightly,
  };
}

/** The rows of the table, by their names. */
const WORK: Record<string, () => Measurement> = {
  floor: () => measure(scratch, 'bench/floor.js', [at('plain')]),
  'run --to write': () => afresh('run', dump, '--to', 'write'),
  run() {
    const result = afresh('run', dump);
    for (const { name, milliseconds } of JSON.parse(rutefly('status', '--json', '--work', at('new')).stdout).stages) {
      stageTimes.set(name, [...(stageTimes.get(name) ?? []), milliseconds]);
    }
    return result;
  },
  'run, cold schema cache': () => afresh('run', dump, '--set', `cache=${at('cold')}`),
  'run, a GTFS feed of a dozen rows': () => afresh('run', input('small-feed', writeSmallFeed)),
  'run, nothing changed': () => onBuilt('run', dump),
  status: () => onBuilt('status'),
  explain: () => onBuilt('explain', flight),
  trip: () => onBuilt('trip', ...tripIn(at('built'))),
  '--help': () => rutefly('--help'),
  'run, generated dump': () => afresh('run', generated('once', 1)),
  'run, ten times that': () => afresh('run', generated('tenfold', 10)),
  'run, ten times that in one file': () => afresh('run', generated('single', 10, 'all.xml')),
  'backfill --jobs 2, per dump'() {
    const result = afresh('backfill', archive(), '--jobs', '2');
    return { ...result, seconds: result.seconds / BACKFILL_DUMPS };
  },
  'the 20th poll of 5,000 vehicles'() {
    const result = measure(scratch, 'bench/poll.js', [fresh(at('new')), '20']);
    return { ...result, seconds: Number(result.stdout) };
  },
  ...(values.delivery && deliveriesRows(values.delivery)),
  ...(examples && {
    'examples, floor: xmllint': () => {
      const files = readdirSync(examples).map((name) => join(examples, name));
      return timed('xmllint', ['--noout', '--schema', officialSchema(examplesXsd) ?? '', ...files]);
    },
    'examples, validate, cold': () =>
      rutefly('validate', examples, '--profile', 'schema', '--xsd', examplesXsd, '--set', `cache=${fresh(at('cold'))}`),
  }),
};

if (gtfs && lineCopies) {
  await writeCopiedFeed(gtfs, at('long-feed'), Number(lineCopies), true);
  rutefly('run', at('long-feed'), '--to', 'write', '--work', at('long'));
  WORK[`${lineCopies} copies on the same lines, validate`] = () =>
    rutefly('validate', at('long'), '--profile', 'nordic');
}

if (gtfs) {
  for (const copies of values.copies.split(',').map(Number))
    Object.assign(WORK, Object.fromEntries(await copiedRows(gtfs, copies)));
}

// Round by round, so that a slow spell of the machine falls on all rows alike.
const chosen = Object.entries(WORK).filter(([name]) => name.endsWith('floor') || new RegExp(values.only).test(name));
const results = new Map<string, Measurement[]>(chosen.map(([name]) => [name, []]));
for (let round = 1; round <= Number(values.rounds); round++) {
  console.error(`Round ${round} of ${values.rounds}`);
  for (const [name, work] of chosen) results.get(name)?.push(work());
}

const medianOf = (name: string, field: Exclude<keyof Measurement, 'stdout'>): number =>
  median(results.get(name)?.map((result) => result[field]) ?? []);
/** The floor that a row is compared with: "examples, floor" for "examples, validate", and otherwise the plain one. */
const floorOf = (name: string): string =>
  chosen.find(([other]) => other.startsWith(`${name.split(',')[0]}, floor`))?.[0] ?? 'floor';
const table = chosen.map(([name]) => [
  name,
  medianOf(name, 'seconds').toFixed(2),
  (medianOf(name, 'seconds') / medianOf(floorOf(name), 'seconds')).toFixed(2),
  medianOf(name, 'busyCores') ? medianOf(name, 'busyCores').toFixed(2) : '',
  medianOf(name, 'megabytes') ? medianOf(name, 'megabytes').toFixed(0) : '',
]);
const machine = `Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}`;
print(
  `${rows} rows, ${validation.schema} schema, ${machine}; medians of ${values.rounds}`,
  ...columns([['Work', 'Seconds', '× floor', 'Busy cores', 'Peak MB'], ...table], 'lrrrr'),
  [...stageTimes].map(([stage, times]) => `${stage} ${median(times)} ms`).join(', '),
);
