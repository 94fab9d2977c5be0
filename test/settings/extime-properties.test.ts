import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { fetchWindow } from '../../settings/combinations.js';
import { loadSettings } from '../../settings/load.js';
import { fileOf } from '../support/files.js';

const DAY = 86_400_000;
const read = (text, environment) => loadSettings({ file: fileOf(text, 'application.properties'), environment });

test("an empty file gives Extime's defaults, and publishes nowhere", async () => {
  const { settings } = await read('');
  expect(fetchWindow(settings)).toMatchObject({ feed: 'scheduled', back: 2 * DAY, ahead: 14 * DAY });
  expect(settings).toMatchObject({
    'fetch.concurrency': 4,
    'fetch.interval': 100,
    'retry.times': 3,
    'retry.delay': 5000,
    'publish.bucket': null,
    'publish.folder': null,
  });
});

test('the local profile has a folder for each bucket', async () => {
  const { settings } = await read(
    'spring.profiles.active=test, local-disk-blobstore\nblobstore.gcs.marduk.container.name=stops',
  );
  expect(settings).toMatchObject({
    'publish.folder': resolve('files/blob/marduk-exchange'),
    stopRegister: resolve('files/blob/stops/tiamat/Airports_latest.zip'),
  });
});

test("values are read in Spring's spellings, and other keys are listed", async () => {
  const text = [
    'avinor.timetable.period.forward = 120',
    'avinor.timetable.period.back: P1D',
    'extime.retry.delay=250',
    `spring.cloud.gcp.pubsub.emulator-host=\${EMULATOR:localhost}:\${PORT}`,
    'avinor.timetable.scheduler.consumer=quartz://name?cron=0+58+3+?+*+2-6&trigger.timeZone=Europe/Oslo',
    'avinor.timetable.dump.input=false',
    'avinor.timetable.dump.input.path=dump',
    'logging.level.root=INFO',
  ];
  const { settings, ignored } = await read(text.join('\r\n'), { PORT: '8089' });
  expect(settings).toMatchObject({
    'fetch.ahead': 120 * DAY,
    'fetch.back': DAY,
    'retry.delay': 250,
    'google.pubsubHost': 'localhost:8089',
    'serve.cron': '0 58 3 ? * 1-5',
    'fetch.replay': null,
  });
  expect(ignored).toEqual(['avinor.timetable.dump.input.path', 'logging.level.root']);
});

test.each([
  ['# a\nserver.port=eighty', /properties:2 \(server.port\): serve.port must be a whole number/],
  [`server.port=\${PORT}`, /PORT is not set/],
  ['extime.timetable.scheduler.cron=0 61 3 * * ?', /must be a cron expression/],
  [
    'avinor.timetable.feed.endpoint=https://example.org/XmlFeed/v1.0\navinor.timetable.period.forward=120d',
    /status feed goes no more than 336h/,
  ],
])('%s is an error', (text, message) => expect(read(text)).rejects.toThrow(message));

test('the Kubernetes example has valid settings', async () => {
  const [configMap] = parseAllDocuments(readFileSync('deploy/service.yaml', 'utf8'));
  const { settings } = await loadSettings({ file: fileOf(configMap.toJS().data['rutefly.yaml'], 'rutefly.yaml') });
  expect(settings).toMatchObject({
    stopRegister: 'gs://marduk/tiamat/Airports_latest.zip',
    'serve.cron': '0 58 3 * * ?',
  });
});
