import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readResponse } from '../../../formats/avinor/response.js';
import { row } from '../../support/feeds.js';

const USUAL = row('WF800 2026-01-12 BOO 07:00 LKN 07:25');
const PARTS = [
  USUAL,
  USUAL,
  USUAL.replaceAll('><', '>\r\n  <'),
  USUAL.replace('>BOO<', '> B&#79;O <'),
  USUAL.replace('<service', '<aircraft.owner>WF</aircraft.owner><aircraft.type>DH1</aircraft.type><service'),
  USUAL.replace('>LKN<', '><'),
  USUAL.replace('<std>', '<new>1</new><std>'),
  USUAL.replace('</flight>', '<flight></flight></flight>'),
  USUAL.replace('</std>', '</sta>'),
  USUAL.replaceAll('flight.number', 'flight-number'),
  `<!-- ${USUAL}${USUAL} -->`,
  `<![CDATA[${USUAL}${USUAL}]]>`,
  `<more>${USUAL}${USUAL}</more>`,
  '\n',
  '\r',
  ' \r\n',
];

/** The rows with their lines, and the fault that ended the reading, if one did. */
async function read(xml, size) {
  const [bytes, found] = [Buffer.from(xml), []];
  const chunks = Array.from({ length: bytes.length / size + 1 }, (_, at) => bytes.subarray(at * size, (at + 1) * size));
  await readResponse('a.xml', chunks, { row: (fields, line) => found.push([line, ...fields]) }).catch(({ message }) =>
    found.push(message),
  );
  return found;
}

test('rows that are taken whole are as the parser alone gives them, wherever the chunks end', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.constantFrom(...PARTS), { minLength: 8, maxLength: 30 }),
      fc.integer({ min: 50, max: 5000 }),
      async (parts, size) => {
        const xml = `<flights>${USUAL}${parts.join('').repeat(20)}</flights>`;
        const byParser = await read(xml.replace(/ id="(\d+)"/g, " id='$1'"), size);
        expect(byParser.length).toBeGreaterThan(0);
        expect(await read(xml, size)).toEqual(byParser);
      },
    ),
    { seed: 1, numRuns: 60 },
  ));
