// @module-tag slow
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ONE_FLIGHT, scheduled } from '../support/feeds.js';
import { fileOf } from '../support/files.js';
import { runOn } from '../support/pipeline.js';

const patternsOf = (...rows) => runOn(scheduled(rows), { to: 'patterns' });

test('a line has the higher hub rank first, then the code that sorts first, in either direction', async () => {
  const run = await patternsOf(
    'SK1 2026-01-12 AES 07:00 OSL 08:00',
    'SK2 2026-01-12 OSL 09:00 AES 10:00',
    'WF3 2026-01-12 TRD 07:00 BGO 08:00',
  );
  expect(await run.query('select line_id, id, name, direction from target.patterns order by id')).toEqual([
    'AVI:Line:SK_OSL-AES AVI:JourneyPattern:SK_AES-OSL Ålesund-Oslo inbound',
    'AVI:Line:SK_OSL-AES AVI:JourneyPattern:SK_OSL-AES Oslo-Ålesund outbound',
    'AVI:Line:WF_BGO-TRD AVI:JourneyPattern:WF_TRD-BGO Trondheim-Bergen inbound',
  ]);
});

test('a line that calls at a heliport, even on the way, is a helicopter service', async () => {
  const run = await patternsOf(
    'LTR1 2026-01-12 BOO 07:00 VRY 07:25',
    'LTR1 2026-01-12 VRY 07:40 RET 08:00',
    'WF1 2026-01-12 BOO 07:00 RET 07:25',
  );
  expect(await run.query('select id, submode from target.lines order by id')).toEqual([
    'AVI:Line:LTR_BOO-RET helicopterService',
    'AVI:Line:WF_BOO-RET domesticFlight',
  ]);
});

test('the sign at each stop shows the last stop, via those still to come', async () => {
  const run = await patternsOf(
    ...['BOO 06:10 RET 06:35', 'RET 06:50 LKN 07:15', 'LKN 07:30 BOO 08:00'].map((leg) => `WF892 2026-01-12 ${leg}`),
  );
  const signs = await run.query(`
    select front_text, [id[-3:] for id in via_ids], can_board, can_alight
    from target.pattern_stops left join target.destinations on id = destination_id order by position`);
  expect(signs).toEqual(['Bodø RET,LKN true false', 'Bodø LKN true true', 'Bodø  true true', 'false true']);
});

test('only the airports and airlines that are used are kept', async () => {
  const run = await runOn(ONE_FLIGHT, { to: 'patterns' });
  expect(await run.query('select code, quay_id from target.stops order by code')).toEqual([
    'BOO NSR:Quay:1188',
    'LKN NSR:Quay:1215',
  ]);
  expect(await run.query('select id from target.operators')).toEqual(['AVI:Operator:WF']);
});

test('an airport that has flights but no quay fails the run by name', async () => {
  const airports = fileOf(
    readFileSync('data/airports.csv', 'utf8').replace(/NSR:Quay:(1215|1173)/g, ''),
    'airports.csv',
  );
  const { failure } = await runOn(ONE_FLIGHT, { set: { airports } });
  expect(failure?.message).toMatch(/^No quay is known for LKN,/);
});
