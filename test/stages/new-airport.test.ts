import { expect, test } from 'vitest';
import { cityOf } from '../../formats/avinor/cities.js';
import { row, scheduled, status } from '../support/feeds.js';
import { runOn } from '../support/pipeline.js';

test('a new airport is named, but not one abroad, or one with only charters or cancelled flights', async () => {
  const dump = scheduled(
    'WF1 2026-01-12 BOO 07:00 LKN 07:25',
    'WF2 2026-01-12 BOO 23:10 XRA 23:40',
    'WF2 2026-01-12 BOO 23:10 XRA 23:40',
    'WF2 2026-01-13 XRA 00:10 TRD 01:10',
    'ZZ3 2026-01-14 XRA 09:00 TRD 10:00',
    'SK4 2026-01-12 BOO 07:00 CPH 09:00',
    row('WF5 2026-01-12 BOO 07:00 XRB 07:30', { 'service.type': 'C' }),
    row('WF6 2026-01-12 BOO 07:00 XRC 07:30', { cancelled: 'true' }),
  );
  const { newAirports, warnings } = await runOn(dump, { to: 'legs' });
  expect(newAirports).toEqual([
    {
      airport: 'XRA',
      airlines: ['WF', 'ZZ'],
      flightNumbers: ['WF2', 'ZZ3'],
      flights: 2,
      legs: 3,
      firstDate: '2026-01-13',
      rowToAdd: 'XRA,SHORT_NAME,NAME,airport,0,LATITUDE,LONGITUDE,QUAY,STOP_PLACE,NO,yes',
    },
  ]);
  expect(warnings).toMatchObject([{ kind: 'new_airport', subject: 'XRA' }]);
});

test('the status feed shows a new airport, though it is not asked about it', async () => {
  const dump = {
    'BOO.xml': status('BOO', '1 WF1 D 2026-01-12T07:00 LKN', '2 WF2 D 2026-01-12T08:00 XRA'),
    'LKN.xml': status('LKN', '1 WF1 A 2026-01-12T07:25 BOO'),
  };
  const { newAirports } = await runOn(dump, { to: 'legs' });
  expect(newAirports).toMatchObject([{ airport: 'XRA', flights: 1, firstDate: '2026-01-12' }]);
});

test('airports abroad have names, and none in Norway counts as abroad', () => {
  expect(['CPH', 'LHR', 'CDG', 'XRA'].map(cityOf)).toEqual([
    'Copenhagen',
    'London Heathrow',
    'Paris (Charles de Gaulle)',
    'XRA',
  ]);
  expect(['OSL', 'LYR', 'RYG', 'ARN'].filter((code) => cityOf(code) !== code)).toEqual(['ARN']);
});
