import { expect, test } from 'vitest';
import { row, scheduled, TWO_LEGS } from '../support/feeds.js';
import { runOn } from '../support/pipeline.js';

const chainsOf = async (input, set) =>
  (await runOn(input, { to: 'chains', set })).query(
    "select array_to_string(stops, '-') from target.chains order by departs_at, stops",
  );

test('a layover runs from no time up to, but not including, three hours', async () => {
  const legs = ['KKN 06:00 VDS 06:15', 'VDS 06:15 VAW 06:35', 'VAW 09:34 BJF 09:55', 'BJF 12:55 BVG 13:10'];
  expect(await chainsOf(scheduled(legs.map((leg) => `WF935 2026-01-12 ${leg}`)))).toEqual([
    'KKN-VDS-VAW-BJF',
    'BJF-BVG',
  ]);
});

test('the layover limit is a setting', async () => {
  expect(await chainsOf(TWO_LEGS, { maxLayover: '61min' })).toEqual(['BOO-LKN-SVJ']);
  expect(await chainsOf(TWO_LEGS, { maxLayover: '1h' })).toEqual(['BOO-LKN', 'LKN-SVJ']);
});

test('another airline, number or suffix is another flight', async () => {
  const onward = (flight, more) => row(`${flight} 2026-01-12 SOG 09:00 OSL 09:50`, more);
  const dump = scheduled(
    'WF110 2026-01-12 BGO 08:00 SOG 08:35',
    onward('SK110'),
    onward('WF0110'),
    onward('WF110', { 'operational.suffix': 'Z' }),
  );
  expect(await chainsOf(dump)).toEqual(['BGO-SOG', 'SOG-OSL', 'SOG-OSL', 'SOG-OSL']);
});

test('of two arrivals the later is continued first, and the earlier by the next departure', async () => {
  const legs = ['TRD 08:00 MQN 09:00', 'SSJ 09:10 MQN 09:30', 'MQN 09:50 BOO 10:20', 'MQN 10:00 MJF 10:20'];
  expect(await chainsOf(scheduled(legs.map((leg) => `WF700 2026-01-12 ${leg}`)))).toEqual([
    'TRD-MQN-MJF',
    'SSJ-MQN-BOO',
  ]);
});

test('of two legs that land together, the one that left first is continued', async () => {
  const legs = ['SSJ 08:40 MQN 09:00', 'TRD 08:00 MQN 09:00', 'MQN 09:50 BOO 10:20'];
  expect(await chainsOf(scheduled(legs.map((leg) => `WF700 2026-01-12 ${leg}`)))).toEqual(['TRD-MQN-BOO', 'SSJ-MQN']);
});
