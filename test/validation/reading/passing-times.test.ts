import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseXml } from '../../../base/xml/parse.js';
import { usualPassingTimes } from '../../../validation/reading/passing-times.js';

const USUAL =
  '<TimetabledPassingTime id="A:B:1" version="1"><StopPointInJourneyPatternRef ref="A:C:1" version="any"/><ArrivalTime>23:59:00</ArrivalTime><DepartureTime>00:01:00</DepartureTime><DepartureDayOffset>1</DepartureDayOffset></TimetabledPassingTime>';
const PARTS = [
  USUAL,
  USUAL.replaceAll('><', '>\r\n  <'),
  USUAL.replaceAll('><', '>\n\t<').replace('"/>', '" />'),
  USUAL.replace(/ ((?:id|ref)="[^"]*") (version="\w+")/g, ' $2 $1'),
  USUAL.replaceAll('><', '>\n\n<'),
  USUAL.replace('A:B', 'ø😀&amp;'),
  USUAL.replace('<DepartureTime>', '<!-- a -->$&'),
  USUAL.replace('</ArrivalTime>', '</ArrivalTme>'),
  `<!-- <passingTimes>${USUAL} -->`,
  '</passingTimes><passingTimes>',
  '</passingTimes>\n<passingTimes>\n',
  '\r',
  ' ',
];

/** All that a handler is told, and how many elements were read past the parser. */
async function eventsOf(xml, size, isByPattern) {
  const [bytes, events] = [Buffer.from(xml), []];
  let [depth, taken, wasOpen] = [0, 0, false];
  const handler = {
    open(name, attributes, level, cursor) {
      [depth, wasOpen] = [level + 1, true];
      events.push([name, { ...attributes }, level, { ...cursor }]);
    },
    close(name, text, level, cursor) {
      events.push([name, wasOpen && text, level, { ...cursor }]);
      [depth, wasOpen] = [level, false];
    },
  };
  const records = usualPassingTimes(handler, () => ++taken && depth);
  const chunks = Array.from({ length: bytes.length / size + 1 }, (_, at) => bytes.subarray(at * size, (at + 1) * size));
  await parseXml('a.xml', chunks, isByPattern ? { ...handler, records } : handler).catch(({ message }) =>
    events.push(message),
  );
  return { events, taken };
}

test('passing times that are read by pattern are as the parser alone gives them, with their places', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.constantFrom(...PARTS), { minLength: 4, maxLength: 30 }),
      fc.integer({ min: 50, max: 5000 }),
      async (parts, size) => {
        const xml = `<a><passingTimes>${USUAL}${parts.join('')}</passingTimes></a>`;
        const { events, taken } = await eventsOf(xml, size, true);
        expect(taken).toBeGreaterThan(0);
        expect(events).toEqual((await eventsOf(xml, size, false)).events);
      },
    ),
    { seed: 1, numRuns: 150 },
  ));
