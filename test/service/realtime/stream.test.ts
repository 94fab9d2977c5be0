// @module-tag slow
import { connectAsync } from 'mqtt';
import { expect, onTestFinished, test, vi } from 'vitest';
import { inBrowser, PHONE } from '../../support/browser.js';
import { start } from '../../support/cli.js';
import { scheduled } from '../../support/feeds.js';
import { fileOf, folderOf } from '../../support/files.js';
import { FEED } from '../../support/gtfs.js';
import { MOSQUITTO, testWith } from '../../support/needs.js';
import { airportsFile } from '../../support/network.js';
import { builtFrom } from '../../support/pipeline.js';
import { decodeFeed, gtfsRealtime, observed, siriErrors, statusAt } from '../../support/realtime.js';
import { FAULTS, fakeAvinor, freePort, loopback } from '../../support/servers.js';
import { serve } from '../../support/service.js';

const PATIENCE = { timeout: 30_000, interval: 100 };
const inMinutes = (minutes) => new Date(started + minutes * 60_000).toISOString().slice(0, 16);
const airports = airportsFile('BOO', 'LKN');
const started = Date.now();
const oslo = (minutes) =>
  new Date(`${inMinutes(minutes)}Z`).toLocaleTimeString('en-GB', { timeZone: 'Europe/Oslo', timeStyle: 'short' });

/** A service that watches two flights out of Bodø. `news` has the status of each. */
async function watched(...args) {
  const row = (flight, after) =>
    `${flight} ${inMinutes(after).replace('T', ' BOO ')} LKN ${inMinutes(after + 25).slice(11)}`;
  const { work } = await builtFrom(scheduled(row('WF1', 60), row('WF2', 120)), { to: 'journeys', set: { airports } });
  const news = { WF1: '', WF2: '' };
  const flights = () => [`1 WF1 D ${inMinutes(60)} LKN${news.WF1}`, `2 WF2 D ${inMinutes(120)} LKN${news.WF2}`];
  const avinor = await fakeAvinor((airport) =>
    statusAt(new Date().toISOString().slice(0, 16), airport, airport === 'BOO' ? flights() : []),
  );
  const settings = [`watch.avinorUrl=${avinor.url}`, 'watch.interval=1s', 'retry.times=0', 'fetch.interval=0ms'];
  const service = await serve(
    ['--realtime', '--airports', airports, ...settings.flatMap((setting) => ['--set', setting]), ...args],
    { work },
  );
  await service.logged('Polled');
  return { ...service, avinor, news };
}

/** Sessions outlive a restart, so that a subscriber misses nothing that is sent before it is back. */
function brokerOn(port) {
  const config = fileOf(
    `listener ${port} 127.0.0.1\nallow_anonymous true\nuser ${process.getuid() === 0 ? 'root' : 'nobody'}\npersistence true\npersistence_location ${folderOf()}/\n`,
  );
  return async () => {
    const broker = start(MOSQUITTO, ['-c', config]);
    onTestFinished(() => broker.child.kill('SIGKILL'));
    await vi.waitFor(() => expect(broker.output.stderr).toContain(' running'), PATIENCE);
    return () => broker.child.kill() && broker.done;
  };
}

testWith('broker')('each change goes to MQTT; an outage stops no recording, and the state follows it', async () => {
  const port = await freePort();
  const startBroker = brokerOn(port);
  const stopBroker = await startBroker();
  const url = `mqtt://127.0.0.1:${port}`;
  const subscriber = await connectAsync(url, { clientId: 'listener', clean: false, reconnectPeriod: 200 });
  onTestFinished(() => subscriber.endAsync(true));
  const heard = [];
  subscriber.on('error', () => {}).on('message', (_, message) => heard.push(JSON.parse(message)));
  await subscriber.subscribeAsync('flights', { qos: 1 });
  const hears = (...messages) =>
    vi.waitFor(() => expect(heard).toMatchObject(messages), PATIENCE).then(() => heard.splice(0));

  const { news, work, logged, get } = await watched('--set', `mqtt.url=${url}`, '--set', 'mqtt.topic=flights');
  await hears({ code: 'WF1' }, { code: 'WF2' });
  news.WF1 = ` !E@${inMinutes(90)}`;
  const late = { code: 'WF1', calls: [{ departure: { expected: `${inMinutes(90)}:00.000Z` } }, {}] };
  await hears(late);

  await stopBroker();
  await logged('The MQTT broker cannot be reached; recording goes on');
  news.WF2 = ' !C';
  await vi.waitFor(async () => expect(await (await get('/siri/et')).text()).toContain('<Cancellation>true'), PATIENCE);
  expect(await observed(work, 'select flight from observations.log where is_cancelled')).toEqual(['WF2']);
  await startBroker();
  await hears(late, { code: 'WF2', isCancelled: true });
});

testWith('broker')('5,000 positions go to MQTT, then only those that change, and then that they are gone', async () => {
  const port = await freePort();
  await brokerOn(port)();
  const url = `mqtt://127.0.0.1:${port}`;
  const subscriber = await connectAsync(url);
  onTestFinished(() => subscriber.endAsync(true));
  const heard = [];
  subscriber.on('error', () => {}).on('message', (_, message) => heard.push(JSON.parse(message)));
  await subscriber.subscribeAsync('rutefly/vehicles');
  const hears = (count) => vi.waitFor(() => expect(heard.length).toBe(count), PATIENCE).then(() => heard.splice(0));

  const timestamp = Math.floor(started / 1000);
  const at = (id, latitude) => ({ vehicle: { vehicle: { id }, position: { latitude, longitude: 10 }, timestamp } });
  const fleet = Array.from({ length: 5000 }, (_, id) => at(`${id}`, 60));
  const source = await loopback((_, response) =>
    response.end(gtfsRealtime(new Date().toISOString().slice(0, 19), fleet)),
  );
  const settings = [`watch.urls=${source}`, 'watch.interval=1s', `mqtt.url=${url}`];
  const { logs } = await serve(['--realtime', ...settings.flatMap((setting) => ['--set', setting])]);
  expect(new Set((await hears(5000)).map(({ id }) => id)).size).toBe(5000);
  fleet.splice(0, 2, at('1', 61));
  expect(await hears(2)).toMatchObject([
    { id: '0', isGone: true },
    { id: '1', latitude: 61, validUntil: new Date(1000 * (timestamp + 600)).toISOString() },
  ]);
  expect(logs().filter(({ level }) => level === 'error')).toEqual([]);
});

testWith('browser')('the board updates itself in Oslo time, says when it is stale, and credits Avinor', async () => {
  const { address, news, avinor, child } = await watched();
  await inBrowser(async (page) => {
    await page.goto(`${address}/board`);
    await page.getByText('Bodø').click();
    const shows = (text) =>
      vi.waitFor(async () => expect(await page.locator('body').innerText()).toMatch(text), PATIENCE);
    // Late in the evening, "tomorrow" stands on a line of its own below the time.
    await shows(new RegExp(`${oslo(60)}[^]*WF1.*Leknes[^]*Avinor`));
    Object.assign(news, { WF1: ` !E@${inMinutes(90)}`, WF2: ' !C' });
    await shows(new RegExp(`New time ${oslo(90)}[^]*Cancelled`));
    await vi.waitFor(async () => expect(await page.locator('body').innerText()).not.toContain('stale'), PATIENCE);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(PHONE.width);
    avinor.faults.BOO = FAULTS[500];
    await shows('The data is stale');
    child.kill('SIGKILL');
    await shows('lost contact');
  }, PHONE);
});

test('a delay and a cancellation reach GTFS-realtime, and the probes and metrics still answer', async () => {
  const { news, get, metrics, child, done } = await watched();
  Object.assign(news, { WF1: ` !E@${inMinutes(90)}`, WF2: ' !C' });
  await vi.waitFor(async () => {
    const { entity } = decodeFeed(await (await get('/gtfs-rt/trip-updates')).arrayBuffer());
    expect(entity.map(({ tripUpdate }) => tripUpdate)).toMatchObject([
      { stopTimeUpdate: [{ departure: { delay: 1800 } }, { arrival: { delay: 1800 } }] },
      { trip: { scheduleRelationship: 'CANCELED' } },
    ]);
  }, PATIENCE);
  expect(await metrics()).toContain('rutefly_');
  expect((await get('/board/nowhere')).status).toBe(404);
  child.kill();
  expect((await done).status).toBe(0);
});

testWith('material')('the sample day streams valid SIRI, with delays and cancellations in it', async () => {
  const { get } = await serve(['--sample']);
  const [timetable, monitoring] = await Promise.all(
    ['/siri/et', '/siri/sm/OSL'].map(async (path) => (await get(path)).text()),
  );
  expect([...siriErrors(timetable), ...siriErrors(monitoring)]).toEqual([]);
  expect(timetable).toMatch(/<Cancellation>true/);
  expect(monitoring).toMatch(/<MonitoredStopVisit>/);
});

test('a feed’s own real time goes out on its own ids, stop sequences and start times', async () => {
  const frequencies = 'trip_id,start_time,end_time,headway_secs,exact_times\nback,7:00:00,8:00:00,1800,1\n';
  const { work } = await builtFrom({ ...FEED, 'frequencies.txt': frequencies }, { to: 'import' });
  const trip = { tripId: 'back', startDate: '20260112', startTime: '07:30:00' };
  const update = { tripUpdate: { trip, stopTimeUpdate: [{ stopSequence: 10, departure: { delay: 120 } }] } };
  const { get } = await serve(['--replay', folderOf({ 'a.pb': gtfsRealtime('2026-01-12T06:25', [update]) })], { work });
  const { entity } = decodeFeed(await (await get('/gtfs-rt/trip-updates')).arrayBuffer());
  expect(entity.map(({ tripUpdate }) => tripUpdate)).toMatchObject([
    {
      trip: { ...trip, routeId: '1' },
      stopTimeUpdate: [
        { stopSequence: 10, stopId: 'C', departure: { delay: 120 } },
        { stopSequence: 20, stopId: 'A', arrival: { delay: 120 } },
      ],
    },
  ]);
});
