// @module-tag slow
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readTree } from '../../base/xml/tree.js';
import { row, scheduled } from '../support/feeds.js';
import { unzip } from '../support/files.js';
import { IS_THOROUGH } from '../support/needs.js';
import { runOn } from '../support/pipeline.js';
import { contractErrorsIn } from '../support/schemas.js';

const MINUTE = 60_000;
const iso = (time) => new Date(time).toISOString();

// Few airports, flights and times, so that chains, ties, overlaps and repeats are common; and both clock changes.
const legs = fc.array(
  fc.record({
    flight: fc.constantFrom('WF1', 'WF2'),
    ends: fc.shuffledSubarray(['BOO', 'LKN', 'SVJ'], { minLength: 2, maxLength: 2 }),
    night: fc.constantFrom('2026-03-28T20:00Z', '2026-10-24T20:00Z'),
    start: fc.nat(24),
    length: fc.integer({ min: 1, max: 3 }),
    isCancelled: fc.integer({ min: 0, max: 9 }).map((draw) => draw === 9),
  }),
  { minLength: 10, maxLength: 150, size: 'max' },
);

function timed({ flight, ends, night, start, length, isCancelled }) {
  const departs = Date.parse(night) + start * 20 * MINUTE;
  const arrives = departs + length * 20 * MINUTE;
  const text = [
    flight,
    iso(departs).slice(0, 10),
    ends[0],
    iso(departs).slice(11, 16),
    ends[1],
    iso(arrives).slice(11, 16),
  ].join(' ');
  return {
    key: [flight, ...ends, iso(departs), iso(arrives)].join(' '),
    xml: row(text, { cancelled: isCancelled ? 'C' : undefined }),
    isCancelled,
  };
}

function dayStart(date) {
  const osloHourAtNoonUtc = new Date(`${date}T12:00Z`).toLocaleString('en-GB', {
    timeZone: 'Europe/Oslo',
    hour: 'numeric',
  });
  return Date.parse(date) - (Number(osloHourAtNoonUtc) - 12) * 60 * MINUTE;
}

/** Reads the legs back from the XML, with none of the product's own calendar or time code. */
async function legsIn(files) {
  const nodes = [];
  for (const xml of Object.values(files)) (await readTree('', [Buffer.from(xml)])).descendants(nodes);
  const named = (name) => nodes.filter((node) => node.name === name);
  const dates = new Map(named('DayTypeAssignment').map((node) => [node.ref('DayTypeRef'), node.value('Date')]));
  const airports = new Map(
    named('StopPointInJourneyPattern').map((node) => [node.attributes.id, node.ref('ScheduledStopPointRef').slice(-3)]),
  );
  return named('ServiceJourney').flatMap((journey) =>
    journey.all('dayTypes', '*').flatMap(({ attributes }) => {
      const at = (call, kind) =>
        iso(
          dayStart(dates.get(attributes.ref)) +
            Date.parse(`1970-01-01T${call.value(`${kind}Time`)}Z`) +
            (call.value(`${kind}DayOffset`) ?? 0) * 1440 * MINUTE,
        );
      const airport = (call) => airports.get(call.ref('StopPointInJourneyPatternRef'));
      const calls = journey.all('passingTimes', '*');
      return calls
        .slice(1)
        .map((call, index) =>
          [
            journey.value('PublicCode'),
            airport(calls[index]),
            airport(call),
            at(calls[index], 'Departure'),
            at(call, 'Arrival'),
          ].join(' '),
        );
    }),
  );
}

test('legs are neither lost nor doubled from the dump to the zip', async () => {
  await fc.assert(
    fc.asyncProperty(legs, async (drawn) => {
      const listed = drawn.map(timed);
      const cancelled = listed.filter(({ isCancelled }) => isCancelled).map(({ key }) => key);
      const expected = [...new Set(listed.map(({ key }) => key))].filter((key) => !cancelled.includes(key));
      const run = await runOn(scheduled(listed.map(({ xml }) => xml)), { to: 'write' });
      const files = await unzip(run.zip);
      expect((await legsIn(files)).sort()).toEqual(expected.sort());
      expect(Object.values(run.dropped).reduce((sum, count) => sum + count, run.legs)).toBe(listed.length);
      expect(contractErrorsIn(files)).toEqual([]);
    }),
    { seed: 2026, numRuns: IS_THOROUGH ? 12 : 2 },
  );
});
