// @module-tag slow
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { query, status } from '../../index.js';
import { schedule } from '../../service/schedule.js';
import { reasonToRefuse } from '../../service/trigger-guard.js';
import { defaultSettings } from '../../settings/load.js';
import { command } from '../support/cli.js';
import { scheduled } from '../support/feeds.js';
import { fileOf, unzip, zipOf } from '../support/files.js';
import { AIRPORTS, airportsFile, asRow, asStatus, flights, register } from '../support/network.js';
import { STAND_IN_XSD } from '../support/schemas.js';
import { FAULTS, fakeAvinor, fakePubSub, fakeStorage } from '../support/servers.js';
import { serve } from '../support/service.js';

const departures = (all) => (airport) => scheduled(all.filter(({ origin }) => origin === airport).map(asRow));

/** The service as an operator of Extime would start it, among loopback stand-ins for Avinor and Google. */
async function inPlaceOfExtime(airports = AIRPORTS) {
  const [avinor, storage] = [await fakeAvinor(departures(flights(14))), await fakeStorage()];
  const pubsub = await fakePubSub(() => storage.uploads);
  const stops = await zipOf({
    'export.xml': register(...AIRPORTS.map((airport, index) => [index + 1, 1, `AVI:Quay:${airport}`])),
  });
  storage.objects.set('marduk/tiamat/Airports_latest.zip', readFileSync(stops));
  const properties = `
spring.profiles.active=gcs-blobstore
avinor.timetable.feed.endpoint=${avinor.url}
avinor.timetable.period.forward=14d
extime.timetable.scheduler.cron=-
extime.timetable.fetch.min.interval=1ms
extime.timetable.fetch.request.timeout=2s
extime.retry.max=0
blobstore.gcs.project.id=own-project
blobstore.gcs.marduk.container.name=marduk
blobstore.gcs.marduk-exchange.container.name=marduk-exchange
blobstore.blob.path=inbound/received/avi/
blobstore.provider.id=21
queue.upload.destination.name=MardukInboundQueue
extime.pubsub.project.id=marduk-project
spring.cloud.gcp.pubsub.emulatorHost=${pubsub.host}
management.server.port=0
camel.springboot.name=extime`;
  const args = [
    '--config',
    fileOf(properties, 'application.properties'),
    '--airports',
    airportsFile(...airports),
    '--xsd',
    STAND_IN_XSD,
  ];
  const start = (work) => serve(args, { env: { STORAGE_EMULATOR_HOST: storage.url }, work });
  return { avinor, storage, pubsub, start, service: await start() };
}

test("a job goes from Avinor to the bucket and the topic, on Extime's settings", async () => {
  const { avinor, storage, pubsub, service, start } = await inPlaceOfExtime();
  expect((await service.get('/netex.zip')).status).toBe(404);
  const response = await service.post();
  const { correlationId, outcome } = await response.json();
  expect([response.status, outcome]).toEqual([200, 'published']);

  const name = pubsub.messages[0].attributes.RutebankenFileName;
  expect(name).toMatch(/^avinor-netex_\d{8}-\d{6}\.zip$/);
  expect(pubsub.messages).toEqual([
    {
      topic: 'projects/marduk-project/topics/MardukInboundQueue',
      seen: 1,
      attributes: {
        RutebankenFileHandle: `inbound/received/avi/${name}`,
        RutebankenFileName: name,
        RutebankenProviderId: '21',
        RutebankenCorrelationId: correlationId,
        RutebankenUsername: 'Extime',
      },
    },
  ]);
  const zip = storage.objects.get(`marduk-exchange/inbound/received/avi/${name}`);
  expect(Buffer.from(await (await service.get('/netex.zip')).arrayBuffer())).toEqual(zip);
  expect((await unzip(fileOf(zip, 'a.zip')))['_AVI_shared_data.xml']).toContain('"NSR:Quay:1"');
  expect(await (await service.get('/')).text()).toContain('<h1>Published</h1>');
  expect(await (await fetch(`${service.probes}/actuator/health/readiness`)).json()).toEqual({ status: 'UP' });
  expect(await service.metrics()).toMatch(
    /stage_duration_seconds\{stage="fetch"\}.*stage_rows_out\{stage="legs"\} 384/s,
  );
  expect(service.logs()[0].ignored).toEqual(['camel.springboot.name']);
  expect(await service.logged('Export published')).toMatchObject({ correlationId, severity: 'INFO' });

  avinor.faults.SVG = FAULTS[500];
  expect((await (await service.post()).json()).summary.borrowed).toMatchObject([{ airport: 'SVG' }]);
  expect(await service.metrics()).toMatch(
    /borrowed_from_timestamp_seconds\{airport="SVG"\} [1-9].*borrowed_airports 1/s,
  );

  service.child.kill('SIGTERM');
  expect((await service.done).status).toBe(0);
  expect(await (await start(service.work)).metrics()).toMatch(/last_success_timestamp_seconds [1-9]/);
});

test('no fault at Avinor lets anything be published', async () => {
  const faulty = ['BOO', 'LKN', 'SVJ', 'RET', 'TOS', 'KKN', 'VDS', 'VAW', 'BJF'];
  const { avinor, storage, pubsub, service } = await inPlaceOfExtime([...AIRPORTS, ...faulty]);
  avinor.faults = Object.fromEntries(Object.values(FAULTS).map((fault, index) => [faulty[index], fault]));
  const response = await service.post('?force=true');
  expect([response.status, (await response.json()).error]).toEqual([500, expect.stringContaining('9 of 13 airports')]);
  expect([storage.uploads, pubsub.calls, readdirSync(join(service.work, 'dumps'))]).toEqual([0, 0, []]);
});

test('a refusal is a metric and an error in the log, and what it names allows it', async () => {
  const { avinor, storage, service } = await inPlaceOfExtime();
  avinor.bodyFor = departures(flights(14).filter(({ origin }) => origin !== 'BGO'));
  expect((await service.post()).status).toBe(422);
  expect(await service.logged('Export refused')).toMatchObject({
    level: 'error',
    error: expect.stringContaining('BGO'),
  });
  expect(await service.metrics()).toMatch(
    /last_success_timestamp_seconds 0\n.*last_export_refused 1.*refusals_total\{reason="missing_airport"\} 1/s,
  );
  expect(storage.uploads).toBe(0);
  for (const search of ['?force=', '?force=1', '?allow=everything'])
    expect((await service.post(search)).status).toBe(400);
  const allowed = await service.post('?allow=missing_airport:BGO&by=Kari');
  expect([allowed.status, storage.uploads]).toEqual([200, 1]);
  expect((await allowed.json()).night.overruled).toMatchObject([{ by: 'Kari, by a request from 127.0.0.1' }]);

  await command(['publish', '--hold', 'Strike', '--work', service.work]);
  const held = await service.post('?force=true');
  expect([held.status, storage.uploads]).toEqual([423, 1]);
  expect(await held.json()).toMatchObject({ outcome: 'held', night: { reasons: [expect.stringContaining('Strike')] } });
  expect(await service.metrics()).toMatch(
    /reached_travellers 0\n.*until_timestamp_seconds [1-9].*outcome\{outcome="held"\} 1.*publishing_held 1/s,
  );
  expect(await query({ work: service.work, sql: 'select list(outcome) as all from ledger.nights' })).toEqual([
    { all: ['refused', 'published', 'held'] },
  ]);
});

async function plainService(...args) {
  const avinor = await fakeAvinor((airport) => asStatus(airport, flights(1)));
  const service = await serve(['--airports', airportsFile(...AIRPORTS), '--set', `fetch.url=${avinor.url}`, ...args]);
  async function stalledJob() {
    avinor.faults.OSL = FAULTS.stall;
    avinor.requests = [];
    const answer = service.post();
    await vi.waitFor(() => expect(avinor.requests).not.toEqual([]), 60_000);
    return { answer };
  }
  return { avinor, service, stalledJob };
}

test('probes answer during a job, a second gets 409, a crash does not block the next, and SIGTERM leaves no partial dump', async () => {
  const { avinor, service, stalledJob } = await plainService();
  expect(service.address).toMatch(/^http:\/\/127\.0\.0\.1:/);
  const { answer } = await stalledJob();
  expect(await (await service.get('/actuator/health/liveness')).json()).toEqual({ status: 'UP' });
  expect((await service.post()).status).toBe(409);
  process.kill((await service.logged('Export started')).exportPid, 'SIGKILL');
  expect((await answer).status).toBe(500);
  expect((await status({ work: service.work })).night).toMatchObject({
    outcome: 'failed',
    step: 'fetch',
    reasons: ['The export ended early (SIGKILL).'],
  });
  avinor.faults = {};
  expect(await (await service.post()).json()).toMatchObject({ outcome: 'built' });

  const dumps = readdirSync(join(service.work, 'dumps')).sort();
  const last = await stalledJob();
  service.child.kill('SIGTERM');
  expect([(await last.answer).status, (await service.done).status]).toEqual([500, 0]);
  expect(readdirSync(join(service.work, 'dumps')).sort()).toEqual(dumps);
});

test('a token is needed once it is set, a web page is turned away even with it, and the cron needs none', async () => {
  const { avinor, service } = await plainService('--set', 'serve.token=sesame', '--set', 'serve.cron=* * * * * ?');
  avinor.faults.OSL = FAULTS.stall;
  expect(await service.logged('Export started')).toMatchObject({ trigger: 'cron' });
  await vi.waitFor(() => expect(avinor.requests).not.toEqual([]), 60_000);
  const authorization = 'Bearer sesame';
  const statuses = [
    {},
    { authorization: 'Bearer other' },
    { authorization, origin: 'https://example.org' },
    { authorization, origin: 'null' },
    // This one is let in, and finds the cron's job running.
    { authorization },
  ];
  expect(await Promise.all(statuses.map(async (headers) => (await service.post('', headers)).status))).toEqual([
    401, 401, 403, 403, 409,
  ]);
  expect(JSON.stringify(service.logs())).not.toContain('sesame');
});

test('beyond loopback, nobody starts a job without a token', () => {
  expect(reasonToRefuse({}, { ...defaultSettings(), 'serve.host': '0.0.0.0' })?.[0]).toBe(403);
  expect(reasonToRefuse({}, defaultSettings())).toBeUndefined();
});

test.each([
  ['2027-03-27T12:00Z', ['2027-03-28T01:00:00.000Z', '2027-03-29T00:30:00.000Z']],
  ['2026-10-24T12:00Z', ['2026-10-25T00:30:00.000Z', '2026-10-26T01:30:00.000Z']],
])('02:30 comes once in the night after %s', (start, expected) => {
  vi.useFakeTimers({ now: new Date(start) });
  const times = [];
  const cron = schedule('0 30 2 * * ?', () => times.push(new Date().toISOString()));
  vi.advanceTimersByTime(48 * 3_600_000);
  cron.stop();
  vi.useRealTimers();
  expect(times).toEqual(expected);
});
