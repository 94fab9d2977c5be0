import { existsSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { publishDelivery } from '../../stages/publish/publish.js';
import { command, rutefly } from '../support/cli.js';
import { ONE_FLIGHT, scheduled, status, TWO_LEGS } from '../support/feeds.js';
import { fileOf, folderOf, unzip } from '../support/files.js';
import { material, testWith, XSD } from '../support/needs.js';
import { AIRPORTS, asRow, asStatus, day, flights } from '../support/network.js';
import { builtFrom, callOn, runOn } from '../support/pipeline.js';
import { STAND_IN_XSD } from '../support/schemas.js';
import { FAULTS, fakePubSub, fakeStorage } from '../support/servers.js';

const FROM_ROST = { code: 'WF1', date: day(25), origin: 'RET', departs: '10:00', destination: 'BOO', arrives: '10:25' };
const MONTH = [...flights(30), FROM_ROST];
const dumpOf = (all) => scheduled(all.map(asRow));

const at = (time) => ({ now: Date.parse(`${day(0)}T${time}Z`) });
const CHECKED = { xsd: STAND_IN_XSD };

/** A workspace with the delivery of a dump, and a folder that it publishes to. */
async function site(first = dumpOf(MONTH), { destination, set: built = CHECKED } = {}) {
  const [{ work }, folder] = [await builtFrom(first, { set: built }), folderOf()];
  const publish = async ({ set, ...request } = {}) =>
    publishDelivery({
      ...(await callOn(work, { ...(destination ?? { 'publish.folder': folder }), ...set })),
      ...request,
    }).catch((error) => error);
  const run = (dump, options) => runOn(dump, { work, set: built, ...options });
  const night = async (dump, request) => {
    expect((await run(dump)).failure).toBeUndefined();
    return publish(request);
  };
  return {
    work,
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

const kinds = ({ refusals }) => refusals?.map(({ kind }) => kind);

async function afterAMonth(change, request) {
  const { night, uploads } = await published();
  const result = await night(dumpOf(change(MONTH)), request);
  expect(uploads()).toHaveLength(result.didUpload ? 2 : 1);
  return result;
}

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
  await run(undefined, { from: 'write', to: 'write' });
  expect(kinds(await publish({ force: true }))).toEqual(['stale']);
  await run(undefined, { from: 'chains', to: 'chains' });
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

test('one that is past or short is refused, unless forced', async () => {
  const { publish } = await site();
  expect(kinds(await firstPublish(ONE_FLIGHT))).toEqual(['past', 'short']);
  const long = { 'fetch.feed': 'scheduled', 'fetch.ahead': '40d' };
  expect((await publish({ set: long })).message).toMatch(/less than 80% of the 40 days/);
  expect(await publish({ set: long, force: true })).toMatchObject({ didUpload: true, overruled: [{ kind: 'short' }] });
});

test("Bergen's departures ending after one day are refused", async () => {
  const refusal = await afterAMonth(
    (all) => all.filter(({ origin, date }) => origin !== 'BGO' || date <= day(1)),
    at('17:00'),
  );
  expect(kinds(refusal)).toEqual(['missing_airport', 'shrunk']);
  expect(refusal.message).toMatch(/future departures are gone from BGO \(116 of 120\)/);
});

test('two blank weeks are refused, with their dates', async () => {
  const refusal = await afterAMonth((all) => all.filter(({ date }) => date < day(7) || date > day(20)));
  expect(refusal.message).toContain(`336 of 336 flights are gone on ${day(7)}..${day(20)}`);
});

for (const [hole, isKept, words] of [
  ['two blank weeks', ({ date }) => date < day(7) || date > day(20), `at all on ${day(7)}..${day(20)}`],
  [
    'a hole at Bergen',
    ({ date, origin }) => origin !== 'BGO' || date < day(7) || date > day(20),
    'go to BGO, but none',
  ],
  [
    'a reach that one stray flight gives',
    ({ date, code }) => date <= day(2) || (date === day(7) && code === 'SK110'),
    'at all on',
  ],
])
  test(`a first publish is refused for ${hole}`, async () => {
    const refusal = await firstPublish(dumpOf(MONTH.filter(isKept)), { set: { 'publish.handful': '3' } });
    expect([kinds(refusal), refusal.message]).toEqual([['blank'], expect.stringContaining(words)]);
  });

test('the flights still to come today are guarded, and those that have left are not', async () => {
  const { night, publish } = await published();
  expect(kinds(await night(dumpOf(MONTH.filter(({ date }) => date !== day(0))), at('03:00')))).toEqual(['shrunk']);
  expect(await publish(at('17:00'))).toMatchObject({ didUpload: true });
});

test('an older feed does not replace a newer, and a misplaced airport does not vanish', async () => {
  const { run, publish } = await published();
  const table = readFileSync('data/airports.csv', 'utf8').replace(/^(BGO.*?),(60\.\d+),(5\.\d+)/m, '$1,$3,$2');
  const older = dumpOf(MONTH).replace('2026-01-10T', '2026-01-09T');
  await run(older, { set: { ...CHECKED, airports: fileOf(table, 'airports.csv') } });
  const refusal = await publish();
  expect(kinds(refusal)).toContain('older');
  expect(refusal.message).toMatch(/BGO's flights .* check its coordinates/);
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

test('a strike is published at once, even one that lasts to the end of the window', async () => {
  expect(
    await afterAMonth((all) => all.map((flight) => ({ ...flight, isCancelled: flight.date >= day(0) }))),
  ).toMatchObject({ didUpload: true, overruled: [] });
});

test("a small airport's last flight may go, and so may old numbers for new", async () => {
  const renumbered = flights(30).map((flight) => ({ ...flight, code: `DY${flight.code.slice(2)}` }));
  expect(await afterAMonth(() => renumbered)).toMatchObject({ didUpload: true });
});

test('the thresholds are settings, and a lost copy of the last delivery is no free pass', async () => {
  const { night, publish, work } = await published();
  const thinned = dumpOf(MONTH.filter(({ date, departs }) => date !== day(5) || departs !== '10:00'));
  expect(kinds(await night(thinned, { set: { 'publish.maxLoss': '24%' } }))).toEqual(['shrunk']);
  const lenient = { set: { 'publish.maxLoss': '24%', 'publish.handful': '6' } };
  const [copy, away] = [join(work, 'published'), join(folderOf(), 'published')];
  renameSync(copy, away);
  expect((await publish(lenient)).message).toContain('cannot be compared with the last delivery');
  renameSync(away, copy);
  expect(await publish(lenient)).toMatchObject({ didUpload: true });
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
  return { storage, pubsub, ...(await site(dump, { destination: set })) };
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
  expect(await publish({ force: true, correlationId: 'first' })).toMatchObject({
    status: 3,
    message: expect.stringContaining('is uploaded'),
  });
  expect(pubsub.calls).toBe(2);
  pubsub.isDown = false;
  expect(await publish()).toMatchObject({ didUpload: false, didNotify: true });
  expect(storage.uploads).toBe(1);
  expect(pubsub.messages).toMatchObject([{ seen: 1, attributes: { RutebankenCorrelationId: 'first' } }]);
});

testWith('xsd')('a delivery that has passed the real official schema goes out', async () => {
  const { publish } = await site(dumpOf(MONTH), { set: { xsd: XSD } });
  expect(await publish()).toMatchObject({ didUpload: true, overruled: [] });
});

testWith('xsd', 'material')('an ordinary next night of the 2017 dump passes', async () => {
  const [xml] = Object.values(await unzip(material('data/avinor/scheduled-2017-02.zip')));
  const between = (first, last) =>
    xml.replace(/<flight .*?<\/flight>/gs, (flight) => {
      const [, date] = /<date.of.operation>([\d-]+)/.exec(flight);
      return first <= date && date <= last ? flight : '';
    });
  const { night, publish } = await site(between('2017-02-16', '2017-05-14'), { set: { xsd: XSD } });
  const set = { 'fetch.feed': 'scheduled', 'fetch.ahead': '86d' };
  expect(await publish({ set, now: Date.parse('2017-02-17T03:00Z') })).toMatchObject({ didUpload: true });
  expect(await night(between('2017-02-17', '2017-05-15'), { set, now: Date.parse('2017-02-18T03:00Z') })).toMatchObject(
    { didUpload: true },
  );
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
    stderr: expect.stringMatching(
      /dates are past.*reaches 0 hours.*OSL's data looks missing.*BGO's data looks missing/s,
    ),
  });
  expect(readdirSync(folder)).toEqual([]);
});
