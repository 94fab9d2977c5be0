import { expect, test } from 'vitest';
import { readSiriJson } from '../../formats/siri/read.js';
import { Fleet } from '../../realtime/vehicles/fleet.js';

const MINUTE = 60_000;

const report = (vehicle, more) => ({
  subject: vehicle,
  kind: 'position',
  vehicle,
  latitude: 60,
  longitude: 10,
  ...more,
});

/** A fleet that keeps a position for ten minutes. All times are in minutes. */
function fleetOf() {
  const fleet = new Fleet(10 * MINUTE);
  return {
    hear(minute, observations, more) {
      const at = minute * MINUTE;
      fleet.hear({ source: 'gtfs-rt', feed: 'a', at, receivedAt: at, observations, ...more });
      fleet.forgetOld(at);
    },
    at: (minute) => fleet.current(minute * MINUTE).map(({ name, at }) => `${name} ${at / MINUTE}`),
  };
}

test('a position is as old as the vehicle says, however often the feed repeats it', () => {
  const { hear, at } = fleetOf();
  for (const minute of [5, 12]) hear(minute, [report('bus', { recorded_at: 3 * MINUTE })]);
  expect([at(12), at(13)]).toEqual([['bus 3'], []]);
});

test('a parked vehicle without a time of its own stays for as long as it is listed', () => {
  const { hear, at } = fleetOf();
  for (const minute of [0, 9, 18]) hear(minute, [report('bus')]);
  expect([at(27), at(28)]).toEqual([['bus 18'], []]);
});

test('a time from the future does not keep a position current', () => {
  const { hear, at } = fleetOf();
  const frozen = [report('bus', { recorded_at: 600 * MINUTE })];
  hear(1, frozen);
  expect(at(1)).toEqual(['bus 1']);
  for (const minute of [8, 15, 22]) hear(minute, frozen);
  expect(at(22)).toEqual([]);
});

test('a vehicle goes at once when a full dataset of its own feed lacks it, or it loses its fix', () => {
  const { hear, at } = fleetOf();
  hear(0, [report('a'), report('b'), report('c')]);
  hear(1, [report('a')]);
  hear(1, [], { feed: 'other', hasAllVehicles: true });
  expect(at(1)).toEqual(['a 1', 'b 0', 'c 0']);
  hear(2, [report('a', { latitude: undefined }), report('b')], { hasAllVehicles: true });
  expect(at(2)).toEqual(['b 2']);
});

test('a cache’s older copy moves nothing back, but a clock that is set back is followed', () => {
  const { hear, at } = fleetOf();
  hear(100, [report('new')], { hasAllVehicles: true });
  hear(101, [report('old')], { hasAllVehicles: true, at: 99 * MINUTE });
  expect([at(101), at(40)]).toEqual([['new 100'], []]);
  hear(41, [report('new')]);
  expect(at(41)).toEqual(['new 41']);
});

const clock = (minute) => new Date(minute * MINUTE).toISOString();

const activity = (VehicleRef, minute, more) => ({
  RecordedAtTime: clock(minute),
  ItemIdentifier: `item-${VehicleRef}`,
  VehicleMonitoringRef: 'town',
  MonitoredVehicleJourney: {
    FramedVehicleJourneyRef: { DatedVehicleJourneyRef: `trip-${VehicleRef}` },
    VehicleLocation: { Latitude: 60, Longitude: 10 },
    VehicleRef,
  },
  ...more,
});

const siri = (VehicleMonitoringDelivery) => readSiriJson({ ServiceDelivery: { VehicleMonitoringDelivery } }, 'UTC');

test('SIRI’s ValidUntilTime ends a position sooner, and never later', () => {
  const { hear, at } = fleetOf();
  const ends = { soon: clock(3), never: '9999-12-31T23:59:59Z', unmeant: clock(1), unreadable: 'x' };
  const VehicleActivity = Object.entries(ends).map(([name, ValidUntilTime]) => activity(name, 1, { ValidUntilTime }));
  hear(1, [], siri({ VehicleActivity }));
  const lasting = ['never 1', 'unmeant 1', 'unreadable 1'];
  expect([at(2), at(3), at(11)]).toEqual([['soon 1', ...lasting], lasting, []]);
});

test.each([
  ['its item', { ItemRef: 'item-a', VehicleMonitoringRef: 'town' }, ['b 2']],
  ['its journey', { VehicleMonitoringRef: 'town', VehicleJourneyRef: { DatedVehicleJourneyRef: 'trip-a' } }, ['b 2']],
  ['its vehicle', { VehicleMonitoringRef: 'a' }, ['b 2']],
  ['its group', { VehicleMonitoringRef: 'town' }, []],
  ['an earlier position', { VehicleMonitoringRef: 'a', RecordedAtTime: clock(1) }, ['a 2', 'b 2']],
  ['only a line', { LineRef: '1' }, ['a 2', 'b 2']],
])('SIRI’s cancellation of an activity names %s', (_, names, left) => {
  const { hear, at } = fleetOf();
  hear(2, [], siri({ VehicleActivity: [activity('a', 2), activity('b', 2)] }));
  const response = siri({ VehicleActivityCancellation: { RecordedAtTime: clock(3), ...names } });
  hear(3, [], response);
  expect([at(3), response.unread]).toEqual([left, names.LineRef ? 1 : 0]);
});
