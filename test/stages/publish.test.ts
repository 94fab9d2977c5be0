// @module-tag slow
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DAY } from '../../base/dates.js';
import { Ledger } from '../../pipeline/ledger.js';
import { withWorkDatabase } from '../../pipeline/stores.js';
import { Workspace } from '../../pipeline/workspace.js';
import { Kept } from '../../stages/publish/kept.js';
import { publishDelivery } from '../../stages/publish/publish.js';
import { parseAllowed } from '../../stages/publish/refusals.js';
import { verdictOn } from '../../stages/publish/verdict.js';
import { command, rutefly, startRutefly } from '../support/cli.js';
import { ONE_FLIGHT, scheduled, status, TWO_LEGS } from '../support/feeds.js';
import { fileOf, folderOf } from '../support/files.js';
import { material, testWith, XSD } from '../support/needs.js';
import { AIRPORTS, asRow, asStatus, day, flights } from '../support/network.js';
import { builtFrom, callOn, runOn } from '../support/pipeline.js';
import { STAND_IN_XSD } from '../support/schemas.js';
import { FAULTS, fakePubSub, fakeStorage } from '../support/servers.js';

const FROM_ROST = { code: 'WF1', date: day(25), origin: 'RET', departs: '10:00', destination: 'BOO', arrives: '10:25' };
const MONTH = [...flights(30), FROM_ROST];
const dumpOf = (all) => scheduled(all.map(asRow));

const CHECKED = { xsd: STAND_IN_XSD };

/** A workspace with the delivery of a dump, and a folder that it publishes to. */
async function site(first = dumpOf(MONTH), { destination, set: built = CHECKED } = {}) {
  const [{ work }, folder] = [await builtFrom(first, { set: built }), folderOf()];
  const publish = async ({ set, ...request } = {}) =>
    publishDelivery({
      ...(await callOn(work, { ...(destination ?? { 'publish.folder': folder }), ...set })),
      ...request,
    }).then(
      ({ published }) => published,
      (error) => error,
    );
  const run = (dump, options) => runOn(dump, { work, set: built, ...options });
  const night = async (dump, request) => {
    expect((await run(dump)).failure).toBeUndefined();
    return publish(request);
  };
  return {
    work,
    folder,
    run,
    publish,
    night,
    uploads: () => readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.zip')),
  };
}

/** The same, where that delivery has gone out. */
async function published() {
  const made = await site();
  expect(await made.publish()).toMatchObject({ didUpload: true });
  return made;
}

const firstPublish = async (dump, request) => (await site(dump)).publish(request);

const judged = (call) =>
  withWorkDatabase(call, (database) => verdictOn(database, call, Ledger.read(call.workspace.ledger)));

const kinds = ({ refusals }) => refusals?.map(({ kind }) => kind);

test('a run publishes nothing; publish uploads once, and says that nobody was notified', async () => {
  const [{ work, run }, folder] = [await site(), folderOf()];
  const set = { ...CHECKED, 'publish.folder': folder };
  expect((await run(undefined, { from: 'validate', set })).ran).toEqual(['validate']);
  expect(readdirSync(folder)).toEqual([]);
  const args = ['publish', '--work', work, '--set', `publish.folder=${folder}`];
  expect(await rutefly(args)).toMatchObject({ status: 0, stdout: expect.stringContaining('Nobody was notified') });
  expect((await command(args)).stdout).toContain('already gone out');
  const [name, ...others] = readdirSync(join(folder, 'inbound/received/avi'));
  expect([name, others]).toEqual([expect.stringMatching(/^avinor-netex_\d{8}-\d{6}\.zip$/), []]);
  expect(readFileSync(join(folder, 'inbound/received/avi', name))).toEqual(readFileSync(join(work, 'out/netex.zip')));
});

test('no force publishes a delivery that is stale, unvalidated or synthetic', async () => {
  const { run, publish, uploads } = await site();
  expect(kinds(await publish({ force: true, set: { maxLayover: '1h' } }))).toEqual(['stale']);
  const airlines = fileOf('code,name\nWF,Other', 'airlines.csv');
  await run(undefined, { to: 'patterns', set: { airlines } });
  expect(kinds(await publish({ force: true }))).toEqual(['stale']);
  await run(undefined, { to: 'write', set: { airlines } });
  expect(kinds(await publish({ force: true }))).toEqual(['stale']);
  const sample = await site('data/sample.xml', { set: {} });
  expect(kinds(await sample.publish({ force: true }))).toContain('synthetic');
  expect([...uploads(), ...sample.uploads()]).toEqual([]);
});

test('nor one that the official XSD has not seen', async ({ skip }) => {
  skip(existsSync('xsd/xsd'), 'the submodule is checked out, so every run has the official schema');
  const { publish } = await site(TWO_LEGS, { set: {} });
  expect(kinds(await publish({ force: true }))).toEqual(['unchecked']);
});

test('a rehearsal publishes synthetic data without the official XSD, but only to a folder', async () => {
  const set = { 'publish.rehearsal': 'true' };
  const { work, folder, publish, uploads } = await site('data/sample.xml', { set: {} });
  expect(await publish({ set, force: true })).toMatchObject({ didUpload: true, isRehearsal: true });
  expect(uploads()).toHaveLength(1);
  // These are refused as the settings are read. No command that could send anything is needed to see that.
  for (const others of [['publish.bucket=real'], [`publish.folder=${folder}`, 'publish.topic=real']]) {
    const flags = ['publish.rehearsal=true', ...others].flatMap((setting) => ['--set', setting]);
    expect(await command(['status', '--work', work, ...flags])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('a rehearsal publishes only to a folder'),
    });
  }
});

test('a workspace never mixes rehearsals with real publications, not even by a rollback', async () => {
  const set = { 'publish.rehearsal': 'true' };
  const rehearsed = await site();
  await rehearsed.publish({ set });
  expect(await rehearsed.night(dumpOf(flights(31)), { set })).toMatchObject({ didUpload: true });
  expect((await rehearsed.publish({ force: true })).message).toContain('cannot publish for real');
  const rollback = ['publish', '--rollback', '--work', rehearsed.work, '--set', `publish.folder=${rehearsed.folder}`];
  expect(await command(rollback)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('cannot publish for real'),
  });
  expect(rehearsed.uploads()).toHaveLength(2);

  const real = await published();
  expect((await real.publish({ set, force: true })).message).toContain('cannot be used for a rehearsal');
  expect(real.uploads()).toHaveLength(1);
});

test('one that is past or short is refused, unless forced', async () => {
  const { publish } = await site();
  expect(kinds(await firstPublish(ONE_FLIGHT))).toEqual(['past']);
  const long = { 'fetch.feed': 'scheduled', 'fetch.ahead': '40d' };
  expect((await publish({ set: long })).message).toMatch(/less than 80% of the 40 days/);
  expect(await publish({ set: long, force: true })).toMatchObject({ didUpload: true, overruled: [{ kind: 'short' }] });
});

test('an older feed does not replace a newer, and a misplaced airport does not vanish', async () => {
  const { run, work } = await published();
  const table = readFileSync('data/airports.csv', 'utf8').replace(/^(BGO.*?),(60\.\d+),(5\.\d+)/m, '$1,$3,$2');
  const older = dumpOf(MONTH).replace('2026-01-10T', '2026-01-09T');
  await run(older, { set: { ...CHECKED, airports: fileOf(table, 'airports.csv') } });
  const verdict = await judged(await callOn(work));
  expect(kinds(verdict)).toContain('older');
  expect(verdict.refusals[0].message).toMatch(/BGO's flights .* check its coordinates/);
});

test('an empty status response for Oslo is refused on a first publish', async () => {
  const all = [
    ...flights(6),
    ...flights(6).map((flight) => ({
      ...flight,
      code: `DY${flight.code.slice(2)}`,
      origin: flight.origin === 'OSL' ? 'BOO' : flight.origin,
      destination: flight.destination === 'OSL' ? 'BOO' : flight.destination,
      arrives: flight.arrives.replace(/^1(.)/, (_, hour) => `1${Number(hour) + 1}`),
    })),
  ];
  const dump = Object.fromEntries(
    [...AIRPORTS, 'BOO'].map((airport) => [
      `${airport}.xml`,
      airport === 'OSL' ? status('OSL') : asStatus(airport, all),
    ]),
  );
  const refusal = await firstPublish(dump);
  expect(kinds(refusal)).toEqual(['missing_airport']);
  expect(refusal.message).toContain("OSL's data looks missing");
});

const without = (isGone) => dumpOf(MONTH.filter((flight) => !isGone(flight)));
const TO_BERGEN = ({ origin, destination, date }) => [origin, destination].includes('BGO') && date > day(3);

test('a dry run and the report give the verdict and the changes, and what is allowed goes out and is usual', async () => {
  const { work, run, publish, uploads } = await published();
  await run(without(TO_BERGEN));
  const files = () => readdirSync(work, { recursive: true }).sort();
  const before = files();
  const { status, stdout } = await command(['publish', '--dry-run', '--work', work]);
  expect([status, files()]).toEqual([1, before]);
  expect(stdout).toMatch(
    /216 removed.*By operator.*SK +216.*By stop.*BGO +216.*By date.*refused:\n- The airport BGO has 0 departures in all on .*\n {2}rutefly publish --allow shrunk:BGO --work \S+\n$/s,
  );

  const refused = await publish({ allow: ['retimed:BGO'] });
  expect(refused.refusals).toMatchObject([{ kind: 'shrunk', subject: 'BGO', allow: 'shrunk:BGO' }]);
  expect(readFileSync(join(work, 'out/report.html'), 'utf8')).toMatch(
    /<h1>Refused.*--allow shrunk:BGO.*216 removed.*By airline/s,
  );
  expect(JSON.parse(readFileSync(join(work, 'out/report.json'), 'utf8')).publishing.refusals).toEqual(refused.refusals);

  expect(await publish({ allow: [' Shrunk: bgo'] })).toMatchObject({
    didUpload: true,
    overruled: [{ subject: 'BGO' }],
  });
  const longer = flights(33).filter((flight) => !TO_BERGEN(flight));
  // It is not validated, which is all that stands against it.
  await run(dumpOf(longer), { to: 'write' });
  expect([kinds(await judged(await callOn(work))), uploads().length]).toEqual([['stale'], 2]);
});

test("the changes are the same from the last delivery's store as from its zip, which serves if that is damaged", async () => {
  const { work, run, publish } = await published();
  const stores = () => readdirSync(join(work, 'published')).filter((name) => name.endsWith('.duckdb'));
  const [store] = stores();
  // The delivery has no positions, so to correct one changes nothing for travellers.
  const airports = fileOf(readFileSync('data/airports.csv', 'utf8').replace(/(?<=^OSL,.*,60\.\d\d)\d/m, '99'), 'a.csv');
  await run(without(TO_BERGEN), { set: { ...CHECKED, airports } });
  const changes = async () => (await command(['publish', '--dry-run', '--json', '--work', work])).json().changes;
  const fromStore = await changes();
  expect(fromStore).toMatchObject({ counts: { removed: 216 }, objects: [] });
  writeFileSync(join(work, 'published', store), 'damaged');
  expect(await changes()).toEqual(fromStore);

  await publish({ allow: ['shrunk:BGO'] });
  expect(stores()).toEqual([expect.not.stringContaining(store)]);
});

test.each(['shrunk', 'stale', 'shrank:DY', 'short:DY'])('%s is --allow does not take', (option) => {
  expect(() => parseAllowed([option])).toThrow('--allow does not take');
});

test('a rollback sends the delivery before the last, and takes back the last and what was allowed for it', async () => {
  const { work, night, uploads, folder } = await published();
  const good = readFileSync(join(work, 'out/netex.zip'));
  const rollBack = (...more) =>
    command(['publish', '--rollback', '--work', work, '--set', `publish.folder=${folder}`, ...more]);
  expect(await rollBack()).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no earlier published delivery'),
  });
  await night(without(TO_BERGEN), { force: true });
  expect((await rollBack('--dry-run')).stdout).toContain('216 added');
  expect((await rollBack()).stdout).toMatch(/It sent the delivery of .* again.\n- It took back the delivery of/);
  expect(uploads()).toHaveLength(3);
  expect(
    [join(folder, uploads().sort().at(-1)), join(work, 'published/netex.zip')].map((path) => readFileSync(path)),
  ).toEqual([good, good]);
  expect(kinds(JSON.parse(readFileSync(join(work, 'out/report.json'), 'utf8')).publishing)).toEqual([
    'withdrawn',
    'shrunk',
  ]);
  expect((await rollBack()).status).toBe(2);
});

test('a lost copy of the last delivery is no free pass, and the thresholds are settings', async () => {
  const { run, publish, work } = await published();
  await run(without(({ date, departs }) => date === day(5) && departs === '10:00'));
  const dry = async (set) => (await judged(await callOn(work, set))).refusals.map(({ allow }) => allow);
  expect(await dry({})).toEqual(['shrunk:SK']);
  expect(await dry({ 'publish.maxNetworkLoss': '26%' })).toEqual([]);
  rmSync(join(work, 'published'), { recursive: true });
  expect(kinds(await publish())).toEqual(['uncompared']);
});

test('deliveries are kept for two days, then one a day, and the spared ones for ever', () => {
  const stamps = [
    '2025-12-01T020000Z',
    '2025-12-02T020000Z',
    '2026-01-05T020000Z',
    '2026-01-05T120000Z',
    '2026-01-11T020000Z',
    '2026-01-11T120000Z',
  ];
  const work = folderOf(
    Object.fromEntries(
      stamps.flatMap((stamp) => ['zip', 'parquet'].map((ending) => [`published/${stamp}.${ending}`, ''])),
    ),
  );
  const kept = new Kept(new Workspace(work));
  kept.prune(Date.parse('2026-01-12T02:00Z'), 35 * DAY, kept.seconds.slice(0, 1));
  expect(readdirSync(join(work, 'published'))).toEqual(
    [0, 3, 4, 5].flatMap((at) => [`${stamps[at]}.parquet`, `${stamps[at]}.zip`]),
  );
});

async function cloud(dump) {
  const storage = await fakeStorage();
  const pubsub = await fakePubSub(() => storage.uploads);
  const set = {
    'publish.bucket': 'exchange',
    'google.project': 'p',
    'google.storageUrl': storage.url,
    'google.pubsubHost': pubsub.host,
    'publish.topic': 'Inbound',
    'retry.delay': '1ms',
    'retry.times': '1',
  };
  return { storage, pubsub, set, ...(await site(dump, { destination: set })) };
}

test('an upload that fails or stalls notifies nobody', async () => {
  const { storage, pubsub, publish } = await cloud();
  for (const fault of [500, 403, 'reset', 'silence']) {
    storage.fault = FAULTS[fault];
    expect(await publish({ set: { 'publish.timeout': '500ms' } })).toMatchObject({
      status: 3,
      message: expect.stringContaining('The upload to gs://exchange/'),
    });
  }
  expect([storage.uploads, pubsub.calls]).toEqual([0, 0]);
});

test('a failed notification is sent by the next publish, without a second upload or a second force', async () => {
  const { storage, pubsub, publish } = await cloud(ONE_FLIGHT);
  pubsub.isDown = true;
  const failure = await publish({ force: true });
  expect(failure).toMatchObject({
    status: 3,
    message: expect.stringContaining('is uploaded'),
    night: { outcome: 'failed', step: 'notification' },
  });
  expect(pubsub.calls).toBe(2);
  pubsub.isDown = false;
  expect(await publish()).toMatchObject({ didUpload: false, didNotify: true });
  expect(storage.uploads).toBe(1);
  expect(pubsub.messages).toMatchObject([{ seen: 1, attributes: { RutebankenCorrelationId: failure.night.id } }]);
});

test('an upload that arrived unanswered is tried again under a new name, and Marduk hears of that one', async () => {
  const { storage, pubsub, publish } = await cloud();
  storage.afterUpload = () => storage.uploads === 1;
  const { handle } = await publish();
  expect([...storage.objects.keys()].indexOf(`exchange/${handle}`)).toBe(1);
  expect(pubsub.messages).toMatchObject([{ attributes: { RutebankenFileHandle: handle } }]);
});

test('killed after the upload, and then after the notification, it has notified once and says what it cannot know', async () => {
  const { storage, pubsub, set, work, publish } = await cloud();
  for (const [server, moment] of [
    [storage, 'afterUpload'],
    [pubsub, 'afterMessage'],
  ]) {
    const { child, done } = startRutefly([
      'publish',
      '--work',
      work,
      ...Object.entries(set).flatMap((pair) => ['--set', pair.join('=')]),
    ]);
    server[moment] = () => child.kill('SIGKILL') && done;
    expect((await done).status).toBeNull();
    server[moment] = undefined;
  }
  expect(await publish()).toMatchObject({ didUpload: false, didNotify: false, isUnconfirmed: true });
  expect([storage.uploads, pubsub.messages.length]).toEqual([2, 1]);
  expect((await command(['status', '--work', work])).stdout).toContain(
    `If Marduk has no job ${pubsub.messages[0].attributes.RutebankenCorrelationId}`,
  );
});

testWith('xsd')('a delivery that has passed the real official schema goes out', async () => {
  const { publish } = await site(dumpOf(MONTH), { set: { xsd: XSD } });
  expect(await publish()).toMatchObject({ didUpload: true, overruled: [] });
});

testWith('xsd', 'material')('the 2024 dump is refused, with every reason', async () => {
  const folder = folderOf();
  const { status, stderr } = await rutefly([
    'run',
    material('data/avinor/scheduled-2024-11'),
    '--publish',
    '--xsd',
    XSD,
    '--work',
    folderOf(),
    '--set',
    `publish.folder=${folder}`,
  ]);
  expect({ status, stderr }).toEqual({
    status: 1,
    stderr: expect.stringMatching(/dates are in the past.*OSL's data looks missing.*BGO's data looks missing/s),
  });
  expect(readdirSync(folder)).toEqual([]);
});
