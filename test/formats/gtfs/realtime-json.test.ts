import { expect, test } from 'vitest';
import { readRealTime } from '../../../formats/live/read.js';

const read = (document) => readRealTime(Buffer.from(JSON.stringify(document)));
const header = { gtfs_realtime_version: '2.0', timestamp: '1768200000' };
const update = (trip, stop) => ({ trip_update: { trip: { trip_id: 't', ...trip }, stop_time_update: [stop] } });
const LATE = { stop_sequence: 2, departure: { delay: 120 } };

test('each spelling of the fields gives the same observations', async () => {
  const text = JSON.stringify({ header, entity: [update({}, LATE)] });
  const camel = text.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  const pascal = camel.replace(/"(\w)(?=\w*":)/g, (_, letter) => `"${letter.toUpperCase()}`);
  const [first, ...others] = await Promise.all([text, camel, pascal].map((each) => read(JSON.parse(each))));
  expect(first).toMatchObject({
    at: 1768200000000,
    isWhole: true,
    observations: [{}, { stop_sequence: 2, delay: 120 }],
  });
  expect(others).toEqual([first, first]);
});

test.each([
  ['NEW', { relationship: 'added' }],
  [8, { relationship: 'added' }],
  ['DELETED', { is_cancelled: true }],
  ['CANCELED', { is_cancelled: true }],
])('a trip that is %s is read as such', async (schedule_relationship, expected) => {
  const { observations } = await read({ header, entity: [update({ schedule_relationship }, LATE)] });
  expect(observations[0]).toMatchObject(expected);
});

test('an entity with a value that cannot be read is counted as bad, and never taken to be on time', async () => {
  const bad = [
    update({}, { stop_sequence: 2, departure: { delay: 'two minutes' } }),
    update({}, { stop_sequence: 2, departure: { delay: '' } }),
    update({}, { ...LATE, schedule_relationship: 'PASSED' }),
    update({ schedule_relationship: 'CANCELLED' }, LATE),
    { trip_update: { stop_time_update: [LATE] } },
  ];
  const response = await read({ header, entity: [...bad, update({}, LATE), { alert: {} }] });
  expect(response).toMatchObject({ bad: bad.length, unread: 1, observations: [{}, { delay: 120 }] });
});
