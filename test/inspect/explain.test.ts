import { beforeAll, expect, test } from 'vitest';
import { command } from '../support/cli.js';
import { daily, row, scheduled } from '../support/feeds.js';
import { material, testWith } from '../support/needs.js';
import { runOn } from '../support/pipeline.js';

const on12th = (flight, ...legs) => legs.map((leg) => `${flight} 2026-01-12 ${leg}`);
const DUMP = scheduled(
  on12th('WF819', 'BOO 22:25 LKN 22:50', 'LKN 23:10 SVJ 23:30'),
  on12th('WF864', 'TOS 06:55 EVE 07:30', 'ANX 08:25 TOS 08:55'),
  row('WF864 2026-01-12 EVE 07:45 ANX 08:10', { cancelled: 'C' }),
  on12th('WF935', 'VAW 06:00 BJF 06:20', 'BJF 09:20 BVG 09:35'),
  on12th('WF700', 'TRD 08:00 MQN 09:00', 'SSJ 09:10 MQN 09:30', 'MQN 09:50 BOO 10:20'),
  on12th('WF110', 'BGO 08:00 SOG 08:35'),
  row('WF110 2026-01-12 SOG 09:00 OSL 09:50', { 'operational.suffix': 'Z' }),
  daily(5, (date, day) => `LTR001 ${date} BOO 08:${day === 4 ? '05' : '00'} VRY 08:30`),
);

let work = '';
beforeAll(async () => {
  ({ work } = await runOn(DUMP, { to: 'write' }));
});
const explain = (...args) => command(['explain', ...args, '--work', work]);

test('a flight is followed from its lines to its journey and file, over midnight too', async () => {
  const { journeys } = (await explain('wf', '819', '--date', '2026-01-12', '--json')).json();
  expect(journeys).toMatchObject([
    {
      id: expect.stringContaining('WF819-23-'),
      file: 'AVI_WF_BOO-SVJ.xml',
      legs: [{ rows: [{ file: 'dump.xml', line: 2 }] }, { departs: '2026-01-13 00:10', rows: [{ line: 3 }] }],
    },
  ]);
});

test.each([
  ['WF864', /TOS-EVE lands at EVE, and this leaves from ANX.*Dropped as cancelled.*dump.xml:6/s],
  ['WF935', /layover after VAW-BJF is 180 min, and maxLayover asks for less than 180 min/],
  ['WF700', /MQN-BOO continues another leg/],
  ['WF110', /BGO-SOG has no suffix, and this has Z/],
])('it says why the legs of %s did not chain', async (flight, reason) => {
  expect((await explain(flight, '--date', '2026-01-12')).stdout).toMatch(reason);
});

test('without a date it gives the variants and their dates', async () => {
  expect((await explain('ltr 1', '--json')).json().variants).toMatchObject([
    { calls: 'BOO 09:00 → VRY 09:30', dates: ['2026-01-01..2026-01-04'] },
    { calls: 'BOO 09:05 → VRY 09:30', dates: ['2026-01-05'] },
  ]);
});

test('an unknown flight or date gets the nearest ones', async () => {
  expect(await explain('WF846')).toMatchObject({ status: 2, stderr: expect.stringContaining('WF864') });
  expect((await explain('LTR001', '--date', '2026-02-01')).stdout).toContain('Nearest: 2026-01-05');
});

testWith('material')('DY741 was cancelled on 2024-11-14', async () => {
  const run = await runOn(material('data/avinor/scheduled-2024-11'), { to: 'journeys' });
  expect((await command(['explain', 'DY741', '--date', '2024-11-14', '--work', run.work])).stdout).toMatch(
    /cancelled.*TRD.xml:3630/s,
  );
});
