import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { Form, Forms } from '../../../base/xml/forms.js';
import { parseXmlText } from '../../../base/xml/parse.js';

const USUAL = '<t id="A:1" version="1"><a.b ref="A:2"/><time>23:59</time><none></none><g:x><y>ø</y></g:x></t>';

/** Ways to write the markup. Each has its own form, or none. */
const LAYOUTS = [
  USUAL,
  USUAL.replaceAll('><', '>\r\n  <'),
  `\n\t${USUAL.replaceAll('><', '>\n\n\t<').replace('"/>', '" />').replace('</t>', '</t >')}`,
  `\r${USUAL.replace(' version="1"', '\tversion = "1" __proto__=""')}`,
  USUAL.replace(' version', '\nversion'),
  USUAL.replace('"A:2"', `'A"2'`),
  USUAL.replace('<time>', 'text$&'),
  USUAL.replace('<time>', '<!-- > --><?a?>$&'),
  USUAL.replace('23:59', '<![CDATA[>]]>'),
];

/** What may stand in a gap, whether it is plain, needs the parser, or is no XML at all. */
const FILLINGS = ['', ' ', 'æ', "'", '"', '>', ']]>', '&amp;', '&#10;', '\t', '\n', '\r', '😀', '\u2028', '<b/>'];
const FAULTS = ['&', '<', '\x01', '\uffff', '\ud800'];

const filled = (fillings) =>
  fc
    .tuple(fc.constantFrom(...LAYOUTS), fc.constantFrom('A:1', '23:59', 'ø'), fc.constantFrom(...fillings))
    .map(([layout, gap, filling]) => layout.replace(gap, () => filling));

const PART = fc.oneof(
  { weight: 40, arbitrary: fc.constantFrom(...LAYOUTS) },
  { weight: 20, arbitrary: filled(FILLINGS) },
  { weight: 8, arbitrary: fc.constantFrom(`<!-- > ${USUAL} -->`, `<![CDATA[>${USUAL}]]>`, '</u><u>', 'text', '\r') },
  { weight: 1, arbitrary: filled(FAULTS) },
  { weight: 1, arbitrary: fc.constantFrom(USUAL.replace('a.b', 'a+b'), USUAL.replace('</time>', '</tme>')) },
);

/** All that a handler is told, and last any error's message. */
async function callsFor(xml, size, forms) {
  const calls = [];
  const handler = {
    open: (name, attributes, depth, cursor, followsText) =>
      calls.push([name, Object.entries(attributes), depth, { ...cursor }, followsText]),
    close: (name, text, depth, cursor) => calls.push([name, text, depth, { ...cursor }]),
  };
  const chunks = xml.match(new RegExp(`.{1,${size}}`, 'gsu'));
  await parseXmlText('a.xml', chunks, handler, forms).catch(({ message }) => calls.push(message));
  return JSON.stringify(calls);
}

async function learntForms() {
  const forms = new Forms();
  for (const layout of LAYOUTS.slice(0, 4)) await callsFor(`<r>${layout.repeat(300)}</r>`, 1e6, forms);
  return forms;
}

test('elements that match a form are as saxes alone gives them, with their places and any fault', async () => {
  const forms = await learntForms();
  const play = vi.spyOn(Form.prototype, 'play');
  await fc.assert(
    fc.asyncProperty(fc.array(PART, { maxLength: 30 }), fc.integer({ min: 120, max: 3000 }), async (parts, size) => {
      const xml = `<r><u>${USUAL}${parts.join('')}</u></r>`;
      play.mockClear();
      expect(await callsFor(xml, size, forms)).toEqual(await callsFor(xml, size, null));
      expect(play).toHaveBeenCalled();
    }),
    { seed: 1, numRuns: 400 },
  );
});

test.for([
  ['as a second root', `<r/>${USUAL}`, /a second root/],
  ['past the limit of nesting', `${'<r>'.repeat(98)}${USUAL}`, /nested past the limit/],
])('a known form is refused %s', async ([, xml, problem]) => {
  expect(JSON.parse(await callsFor(xml, 1e6, await learntForms())).at(-1)).toMatch(problem);
});
