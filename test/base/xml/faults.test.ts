import { describe, expect, test } from 'vitest';
import { checkedXmlBytes } from '../../../base/xml/checked-bytes.js';
import { parseXml } from '../../../base/xml/parse.js';

const [START, END] = [
  '<?xml version="1.0"?>\n<root>\n<!-- æ --><first a="1">ø</first>\n',
  '\n<last>1; 2</last>\n<!-- end -->\n</root>',
];
const inside = (xml) => START + xml + END;

/** Each document has ‸ where its fault is: for an element, at the end of its start tag. */
const FAULTS = [
  [inside('<a>Fish ‸& chips</a>'), 'a bare &'],
  [inside('<a>R‸&D</a>').replace(';', ''), 'a bare &'],
  [inside('<a href="x?a=1‸&b=2"/>'), 'Write it as &amp;'],
  [inside('<a>x‸&nbsp;y</a>'), 'does not know &nbsp;'],
  [inside('<a>‸&#0;</a>'), 'no character that XML allows'],
  [inside('<a>1 ‸< 2</a>'), 'write &lt;'],
  [inside('<a><me‸@example.org></a>'), 'write &lt;'],
  [inside('<a>x‸\x0by</a>'), 'U+000B'],
  [inside('<a>‸]]></a>'), ']]&gt;'],
  [inside('<a b=‸1/>'), 'not in straight quotes'],
  [inside('<a b=‸“1”/>'), 'not in straight quotes'],
  [inside('<a b=‸"1 c="2"/>'), 'b has no closing quote'],
  [inside('<a b=‸"1/>'), 'b has no closing quote'],
  [inside('<a b="1"‸c="2"/>'), 'no space follows'],
  [inside('<a b="the ‸"old" way"/>'), '&quot;'],
  [inside('<a b="1 ‸< 2"/>'), 'has a <'],
  [inside('<a b="1" ‸b="2"/>'), 'b twice'],
  [inside('<a ‸checked/>'), 'checked in the tag <a has no value'],
  [inside('<a b="1"‸'), 'does not end'],
  [inside('<a>x‸</a'), 'end tag is not whole'],
  [inside('<a>x‸</a b="1">'), 'end tag is not whole'],
  [inside('<a‸>x'), '<a> is still open at </root> on line'],
  [inside('<list><a b="1"‸>\n<c/></list>'), 'end this tag with />'],
  [inside('<list><a>x<a‸></list>'), 'meant </a>'],
  [inside('<Name>x‸</name>'), '</name> does not match <Name> on line'],
  [inside('<Nmae‸>\nx</Name>'), '<Nmae> is closed by </Name> on line'],
  [inside('<a>x</a>‸</a>'), '</a> does not match <root> on line'],
  [inside('‸<!-- a'), 'comment that starts here does not end'],
  [inside('<!-- a ‸-- b -->'), 'cannot have --'],
  [inside('‸<!- a -->'), 'this is no comment'],
  [inside('<a>‸<![CDATA[x</a>'), 'CDATA section that starts here'],
  [inside('<a>‸<![CDATA[x</a><b><![CDATA[y]]></b>'), 'CDATA section that starts here'],
  [inside('<a b="1"/><c/>‸</a>'), 'take the / out of <a'],
  [inside('<a‸\u00a0b="1"/>'), 'the blank U+00A0'],
  [inside('‸<<<<<<< HEAD'), 'merge conflict'],
  [`\n‸${inside('')}`, 'must be the very first thing'],
  [`${inside('')}\n‸${inside('')}`, 'split files that were joined'],
  [`${inside('')}\n‸<root/>`, 'a second root'],
  [`${inside('')}\n‸done`, 'text after the root'],
  [`${inside('')}‸\0\0\0`, 'U+0000'],
  ['‸Warning: deprecated\n<root/>', 'text before the root'],
  ['‸<?xml version="1.0" encoding=UTF-8?><root/>', 'declaration is faulty'],
  ['<?xml version="1.0"?>\n‸<!DOCTYPE root><root/>', 'DOCTYPE is not allowed'],
  [`${START}<a>x‸`, 'cut short, inside <a>'],
  [`${START}<a b="x‸`, 'cut short, inside <root>'],
  [`${START}<a>x &am‸`, 'cut short'],
  [`${START}<a>x</‸`, 'cut short'],
  ['‸{"a": 1}', 'this is not XML'],
  ['‸', 'the file is empty'],
];

function faultIn(bytes, size) {
  const chunks = Array.from({ length: bytes.length / size + 1 }, (_, at) => bytes.subarray(at * size, (at + 1) * size));
  const handler = { open() {}, close() {}, knows: (name) => name === 'Name' };
  return parseXml('a.xml', checkedXmlBytes({ bytes: () => chunks }), handler).catch((error) => error);
}

describe.each([
  ['with line feeds', (xml) => xml],
  ['with Windows line ends', (xml) => xml.replaceAll('\n', '\r\n')],
  ['on one long line', (xml) => xml.replaceAll('\n', ' ').replace('<root>', `<root>${'<x/>'.repeat(500)}`)],
])('%s', (_, layOut) => {
  test.each(FAULTS)('%j is told: %s', async (marked, advice) => {
    const xml = layOut(marked);
    const lines = xml.slice(0, xml.indexOf('‸')).split('\n');
    const at = { line: lines.length, column: lines.at(-1).length + 1 };
    for (const size of [100_000, 7]) {
      const { problem, at: found } = await faultIn(Buffer.from(xml.replace('‸', '')), size);
      expect({ problem, at: found }).toEqual({ problem: expect.stringContaining(advice), at });
    }
  });
});

test('a byte that is not UTF-8 is found wherever the chunks end, and whole characters are not', async () => {
  const sound = Buffer.from(`<a>${'ø€😀'.repeat(400)}\n`);
  for (const size of [1101, 1102, 1103, 1104, 1105]) {
    expect(await faultIn(Buffer.concat([sound, Buffer.from('</a>')]), size)).toBeUndefined();
    expect(await faultIn(Buffer.concat([sound, Buffer.from('Bodø</a>', 'latin1')]), size)).toMatchObject({
      at: { line: 2, column: 4 },
      problem: expect.stringContaining('not UTF-8'),
    });
  }
});

test('a second byte order mark is a fault', async () => {
  expect(await faultIn(Buffer.from('\ufeff\ufeff<a/>'), 100)).toMatchObject({
    problem: expect.stringContaining('second byte order mark'),
  });
});

test('a bare & is found also when more than the limit of text follows it', async () => {
  const fault = await faultIn(Buffer.from(`<a>\n& ${'<b/>'.repeat(2_600_000)}</a>`), 1 << 16);
  expect(fault).toMatchObject({ at: { line: 2, column: 1 }, problem: expect.stringContaining('a bare &') });
});
