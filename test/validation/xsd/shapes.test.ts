// libxml2 is spared the pieces that have nothing new. A fault must still be found, however like earlier XML it is.
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { compileFromDisk, schemaErrors } from '../../../validation/xsd/libxml.js';
import { Threads } from '../../../validation/xsd/threads.js';
import { folderOf } from '../../support/files.js';
import { findingsIn } from '../../support/validation.js';

const ENTRY = 'NeTEx_publication.xsd';
const SCHEMA = `<schema xmlns="http://www.w3.org/2001/XMLSchema" xmlns:t="urn:t" targetNamespace="urn:t" elementFormDefault="qualified">
  <element name="root">
    <complexType><choice minOccurs="0" maxOccurs="unbounded">
      <element name="time" type="time"/><element name="count" type="positiveInteger"/><element name="size" type="decimal"/>
      <element name="date" type="date" nillable="true"/><element name="one" type="string" fixed="1"/>
      <element name="short" type="t:short"/><element name="shorter" type="t:derived"/>
      <element name="item"><complexType>
        <attribute name="id" type="string" use="required"/><attribute name="code" type="t:short"/>
        <attribute name="kind" type="string" fixed="a"/>
      </complexType></element>
      <element name="few"><complexType><sequence><element name="a" minOccurs="2" maxOccurs="3"/></sequence></complexType></element>
      <element name="many"><complexType><sequence>
        <element name="a" maxOccurs="unbounded"/><element name="b"/>
      </sequence></complexType></element>
      <element name="even"><complexType><sequence maxOccurs="unbounded"><element ref="t:c"/><element ref="t:c"/></sequence></complexType></element>
      <element name="keys"><complexType><sequence>
        <element name="pair" maxOccurs="unbounded"><complexType><sequence>
          <element name="key" type="token"/><element name="value" type="string"/>
        </sequence></complexType></element></sequence></complexType>
        <unique name="pairs"><selector xpath="t:pair"/><field xpath="t:key"/><field xpath="t:value"/></unique>
      </element>
    </choice></complexType>
    <unique name="ids"><selector xpath="t:item"/><field xpath="@id"/></unique>
    <unique name="shorts"><selector xpath="t:nothing"/><field xpath="."/></unique>
  </element>
  <element name="c"/>
  <simpleType name="short"><restriction base="string"><maxLength value="2"/></restriction></simpleType>
  <complexType name="derived"><simpleContent><extension base="t:short"><attribute name="x"/></extension></simpleContent></complexType>
</schema>`;
const xsd = () => folderOf({ [ENTRY]: SCHEMA });

const documentOf = (content) =>
  `<root xmlns="urn:t" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">${content}</root>`;
const keys = (...pairs) =>
  `<keys>${pairs.map(([key, value]) => `<pair><key>${key}</key><value>${value}</value></pair>`).join('')}</keys>`;

/** The files that have findings, when these contents are validated as one delivery. */
async function faultyAmong(contents, options) {
  const files = Object.fromEntries(contents.map((content, index) => [`${index}.xml`, documentOf(content)]));
  const findings = await findingsIn(files, { profile: 'schema', set: { xsd: xsd() }, ...options });
  return [...new Set(findings.map(({ file }) => Number.parseInt(file, 10)))].sort();
}

/** Valid contents, and last a faulty one that is as like them as can be. */
const CASES = [
  ['<time>23:00:00</time>', '<time>25:00:00</time>'],
  ['<time>23:00:00</time>', '<time>23:00:00\u00a0</time>'],
  ['<count>1</count>', '<count>0</count>'],
  ['<size>1.5</size>', '<size>1.5.</size>'],
  ['<date>2024-02-29</date>', '<date>2025-02-29</date>'],
  ['<date xsi:nil="true"/>', '<date>2024-02-29</date>', '<date/>'],
  ['<date xsi:nil="true"/>', '<date xsi:nil="false">2024-02-29</date>', '<date xsi:nil="true">2024-02-29</date>'],
  ['<one>1</one>', '<one>2</one>'],
  ['<short>ab</short>', '<short>abc</short>'],
  ['<shorter>ab</shorter>', '<shorter>abc</shorter>'],
  ['<item id="1" code="ab"/>', '<item id="2" code="abc"/>'],
  ['<item id="1" kind="a"/>', '<item id="2" kind="b"/>'],
  ['<item code="a" id="1"/>', '<item code="a"/>'],
  ['<item id="1"/>', '<item id="1" __proto__="x"/>'],
  ['<item id="1"/>', '<item id="1"> </item>'],
  ['<item id="1"/><item id="2"/>', '<item id="1"/><item id="1"/>'],
  ['<few><a/><a/></few>', '<few><a/></few>'],
  ['<few><a/><a/><a/></few>', '<few><a/><a/><a/><a/></few>'],
  ['<few><a/><a/></few>', '<few><a/>text<a/></few>'],
  ['<few><a/><a/></few>', '<few><a/><a/>text</few>'],
  ['<few><a/><?p q?><a/></few>', '<few><a/><?p?q?><a/></few>'],
  [`<many>${'<a/>'.repeat(9)}<b/></many>`, `<many>${'<a/>'.repeat(12)}</many>`],
  [`<even>${'<c/>'.repeat(10)}</even>`, `<even>${'<c/>'.repeat(9)}</even>`],
  [keys(['a', 1], ['b', 1]), keys(['a', 1], ['a', 2]), keys(['a', 1], ['a', 1])],
  [keys(['a', 1], [' b', 1]), keys(['a', 1], [' a', 1])],
];

test.for(CASES)('a fault is found after valid XML that is like it: %s', async (contents) => {
  const whole = compileFromDisk(join(xsd(), ENTRY));
  const isRejected = contents.map((content) => schemaErrors(whole, Buffer.from(documentOf(content)), true).length > 0);
  expect(isRejected.indexOf(true)).toBe(contents.length - 1);
  for (const pieceSize of [undefined, 1])
    expect(await faultyAmong(contents, { pieceSize })).toEqual([contents.length - 1]);
});

test('a fault that is repeated is found each time, also after a file that is not well-formed', async () => {
  const faulty = '<short>abc</short>';
  expect(await faultyAmong([faulty, faulty, '<short>a</short>', faulty])).toEqual([0, 1, 3]);
  expect(await faultyAmong(['<short>a</short>', `${faulty}<`, faulty])).toEqual([1, 2]);
});

test('a broken instruction before the root is found after a file that is otherwise the same', async () => {
  const document = documentOf('<count>1</count>');
  const files = { 'a.xml': `<?xml version="1.0"?>${document}`, 'b.xml': `<?x?ml version="1.0"?>${document}` };
  const findings = await findingsIn(files, { profile: 'schema', set: { xsd: xsd() } });
  expect(findings.map(({ file }) => file)).toEqual(['b.xml']);
});

test('libxml2 gets only the files that have something new', async () => {
  const check = vi.spyOn(Threads.prototype, 'check');
  const like = (number) =>
    `<item id="${number}"/><time>1${number}:00:00</time>${keys([`a${number}`, 1], [`b${number}`, 1])}` +
    `<many>${'<a/>'.repeat(10 + number)}<b/></many>`;
  expect(await faultyAmong([like(1), like(2), '<count>1</count>', like(3)])).toEqual([]);
  const checked = check.mock.calls.map(([{ piece }]) => piece.text).filter((text) => text.startsWith('<root'));
  check.mockRestore();
  expect(checked).toEqual([like(1), '<count>1</count>'].map(documentOf));
});
