import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { loadSettings } from '../../settings/load.js';
import { fileOf } from '../support/files.js';

const MINUTE = 60_000;
const fromFile = async (text) => (await loadSettings({ file: fileOf(text, 'rutefly.yaml') })).settings;

test('flags outrank the environment, which outranks the file', async () => {
  const sources = {
    file: fileOf('maxLayover: 1h\nmaxUnreadable: 2%\nmissingAirportRows: 3', 'rutefly.yaml'),
    environment: { RUTEFLY_MAX_LAYOVER: '2h', RUTEFLY_MAX_UNREADABLE: '5%' },
    flags: [{ name: 'max-layover', value: '4h', place: '--max-layover' }],
  };
  expect((await loadSettings(sources)).settings).toMatchObject({
    maxLayover: 240 * MINUTE,
    maxUnreadable: 5,
    missingAirportRows: 3,
  });
});

test('a path in a file starts at that file', async () => {
  const file = fileOf('airports: mine.csv', 'rutefly.yaml');
  expect((await loadSettings({ file })).settings.airports).toBe(join(dirname(file), 'mine.csv'));
});

test.each([
  'maxLayover: 90min',
  '\ufeffmax_layover: 1,5 hours\r\n',
  'MAX-LAYOVER: " 1h 30m "',
  Buffer.from('\ufeffmaxLayover: 1.5H', 'utf16le'),
])('a setting is read as people write it: %s', async (text) =>
  expect((await fromFile(text)).maxLayover).toBe(90 * MINUTE),
);

test.each([
  ['# note\nmaxLayovr: 2h', /yaml:2: there is no setting "maxLayovr". Did you mean maxLayover\?/],
  ['maxLayover: 180', /yaml:1: maxLayover must be a time with its unit/],
  ['maxLayover:', /yaml:1: maxLayover must be/],
  ['maxUnreadable: 0.05', /must be a percentage with its sign/],
  ['maxLayover: 1h\nmax_layover: 2h', /yaml:2: maxLayover is given twice/],
  ['maxLayover=2h', /yaml:1: expected settings in the form "key: value"/],
  ['a: [', /this is not valid YAML/],
])('%s is an error that names its place', (text, message) => expect(fromFile(text)).rejects.toThrow(message));

test("a misspelt variable is an error, but Kubernetes' own are not", async () => {
  await expect(loadSettings({ environment: { RUTEFLY_MAX_LAYOVR: '2h' } })).rejects.toThrow(
    'Did you mean RUTEFLY_MAX_LAYOVER?',
  );
  const environment = { RUTEFLY_SERVICE_HOST: 'x', RUTEFLY_PORT: 'tcp://x:80', RUTEFLY_PORT_80_TCP_PROTO: 'tcp' };
  expect((await loadSettings({ environment })).explicit).toEqual({});
});
