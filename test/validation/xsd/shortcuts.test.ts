// The shortcuts of the XSD check are safe only on these conditions. This file and shapes.test.ts have documents on both
// sides of each. The errors must be plain libxml2's, except that a message's list of expected elements may be shorter.
// - All: no file of the schema redefines, blocks by default or has elements in no namespace, the root's keys have one-
//   step fields, and no keyref joins the root to another element. Otherwise libxml2 gets the original schema and whole
//   files.
// - The smaller schema: it was made for every name in the piece. Otherwise it is made again.
// - Keys while reading: each element's path tells its type, and each field is a text, number or boolean in an element
//   that libxml2 checks. If one delivery is inside another, every key selects at any depth. Otherwise the file is read
//   again, and libxml2 checks its keys.
// - Skipping a piece: all earlier pieces passed, and shapes.ts and key-patterns.ts know each of its elements.
// - A cut: no open element has constraints of its own. Otherwise the piece continues to the next safe place.
// - Letting libxml2 drop blank text: the piece has no comment, CDATA, processing instruction or carriage return.
// - Fewer stand-ins than children: the repeated name has one place in its content model, and no count there starts
//   again.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { compileFromDisk, schemaErrors } from '../../../validation/xsd/libxml.js';
import { Schema } from '../../../validation/xsd/schema.js';
import { folderOf } from '../../support/files.js';
import { findingsIn } from '../../support/validation.js';

const ENTRY = 'NeTEx_publication.xsd';
const NAMESPACES = 'xmlns:t="urn:t" xmlns:xs="http://www.w3.org/2001/XMLSchema"';

const schemaOf = (content) =>
  `<schema xmlns="http://www.w3.org/2001/XMLSchema" ${NAMESPACES} targetNamespace="urn:t" elementFormDefault="qualified">${content}</schema>`;
const documentOf = (content) =>
  `<root xmlns="urn:t" ${NAMESPACES} xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">${content}</root>`;
const withAttribute = (name, type, more = '') =>
  `<element name="${name}"><complexType><attribute name="id" type="${type}" ${more}/></complexType></element>`;
const wildcard = (name, how) =>
  `<element name="${name}"><complexType><sequence><any processContents="${how}" minOccurs="0" maxOccurs="9"/></sequence></complexType></element>`;

/** The number of findings in each of some files, which must be the same whole and in pieces. */
async function countsIn(xsd, files, options) {
  const folder = folderOf(Object.fromEntries(files.map((file, index) => [`${index}.xml`, file])));
  const counts = [];
  for (const pieceSize of [undefined, 1]) {
    const findings = await findingsIn(folder, { profile: 'schema', set: { xsd }, pieceSize, ...options });
    counts.push(files.map((_, index) => findings.filter(({ file }) => file === `${index}.xml`).length));
  }
  expect(counts[1]).toEqual(counts[0]);
  return counts[0];
}

/** Expects each content's number of errors, by the shortcuts, and unless it `departs` by libxml2's whole schema too. */
async function expectErrors(schema, errorsOf, { departs = false, mergeable = true } = {}) {
  const xsd = folderOf({ [ENTRY]: schemaOf(schema) });
  expect((await new Schema(join(xsd, ENTRY), folderOf()).outline()) !== null).toBe(mergeable);
  const contents = Object.keys(errorsOf);
  const documents = contents.map(documentOf);
  const labelled = (counts) => Object.fromEntries(contents.map((content, index) => [content, counts[index]]));
  expect(labelled(await countsIn(xsd, documents))).toEqual(errorsOf);
  const whole = compileFromDisk(join(xsd, ENTRY));
  const isRejected = documents.map((xml) => schemaErrors(whole, Buffer.from(xml), true).length > 0);
  expect(labelled(isRejected)).toEqual(labelled(Object.values(errorsOf).map((errors) => errors > 0 !== departs)));
}

const KEYED = `<element name="root">
    <complexType><choice minOccurs="0" maxOccurs="unbounded">
      ${withAttribute('string', 'string')}${withAttribute('line', 'normalizedString')}${withAttribute('token', 'token')}
      ${withAttribute('number', 'decimal', 'default="0"')}${withAttribute('date', 'dateTime')}
      <element name="text" type="string"/><element name="typed" type="t:loose"/>
      <element name="other"><complexType><sequence>${withAttribute('string', 'token')}</sequence></complexType></element>
      <element name="use"><complexType><attribute name="ref" type="string"/></complexType></element>
      ${wildcard('lax', 'lax')}${wildcard('skip', 'skip')}
      <element name="either"><complexType><sequence>
        ${withAttribute('string', 'token')}<any processContents="lax" minOccurs="0"/>
      </sequence></complexType></element>
      <element name="own"><complexType><attribute name="name" type="ID"/></complexType></element>
    </choice></complexType>
    <key name="ids">
      <selector xpath=".//t:string|.//t:line|.//t:token|.//t:number|.//t:date|.//t:typed"/><field xpath="@id"/>
    </key>
    <unique name="texts"><selector xpath=".//t:text"/><field xpath="."/></unique>
    <keyref name="uses" refer="t:ids"><selector xpath=".//t:use"/><field xpath="@ref"/></keyref>
  </element>
  <complexType name="loose"><attribute name="id" type="string"/></complexType>
  <complexType name="tight">
    <complexContent><restriction base="t:loose"><attribute name="id" type="token"/></restriction></complexContent>
  </complexType>
  <attribute name="size" type="integer"/>`;

test('a key compares values as the type at that place says', () =>
  expectErrors(KEYED, {
    '<string id="a b"/><string id="a&#9;b"/><string id=" a b"/>': 0,
    '<line id="a b"/><line id="a&#9;b"/><line id=" a b"/>': 1,
    '<token id="a b"/><token id=" a &#10;b"/>': 1,
    '<string id="a"/><other><string id=" a"/></other>': 1,
    '<string id=""/><string id=""/>': 1,
    '<number id=".50"/><number id="+0.5"/><number id="50"/><number id="5"/><string id="5"/>': 1,
    '<number/><number id="+0.0"/>': 1,
    '<text>a</text><text> a </text><text/><text> </text>': 0,
    '<text>a b</text><text>a<!-- --><![CDATA[ ]]>&#98;</text>': 1,
    '<typed id="a"/><typed id=" a"/>': 0,
    '<typed id="a"/><typed id=" a" xsi:type="tight"/>': 1,
    '<typed id="a" xsi:type="xs:date"/><use ref="a"/>': 1,
    '<own name="a"/><string id="a"/><own name=" a"/>': 1,
  }));

test('what a wildcard lets in is checked only where it has a declaration', () =>
  expectErrors(KEYED, {
    '<lax><use ref="a"/></lax>': 0,
    '<lax><string id="a"/></lax>': 1,
    '<lax><typed id="a" xsi:type="loose"/></lax><use ref="a"/>': 0,
    '<lax><stranger t:size="1"/></lax>': 0,
    '<lax><stranger t:size="big"/></lax>': 1,
  }));

test('a delivery inside another has keys of its own, which also count in the outer one', async () => {
  await expectErrors(KEYED, {
    '<string id="a"/><lax><root><use ref="a"/></root></lax>': 1,
    '<lax><root><string id="a"/></root><root><use ref="a"/></root></lax>': 1,
    '<string id="a"/><lax><root><string id="a"/></root></lax>': 1,
    '<lax><root><text>a</text></root></lax>': 0,
  });
  const inBoth = '<lax><root><string id="a"/><use ref="a"/></root></lax><use ref="a"/>';
  expect(await countsIn(folderOf({ [ENTRY]: schemaOf(KEYED) }), [documentOf(inBoth)])).toEqual([0]);
});

test('where the keys are in doubt, libxml2 checks them in the whole file, and no error is given twice', async () => {
  const noon = '<date id="2026-01-01T12:00:00Z"/>';
  await expectErrors(KEYED, {
    [`${noon}<date id="2026-01-01T13:00:00Z"/>`]: 0,
    [`${noon}<date id="2026-01-01T12:00:00.0Z"/>`]: 1,
    [`${noon}<use ref="a" odd=""/><own name="a"/><own name="a"/><own name="1"/>`]: 4,
    '<skip><string id="a"/><string id="a"/></skip>': 0,
    '<skip><string id="a"/></skip><use ref="a"/>': 1,
    '<either><string id=" a"/></either><use ref="a"/>': 0,
    '<either><string id="a"/><string id="b"/></either>': 1,
  });
  await expectErrors(KEYED.replace('.//t:string|', 't:string|'), {
    '<lax><root><string id="a"/></root></lax><use ref="a"/>': 0,
    '<lax><root><string id="a"/></root></lax><use ref="b"/>': 1,
  });
});

test("a schema in which a keyref goes from the root to another element's key is used as it is", () =>
  expectErrors(
    `<element name="root"><complexType><sequence>
      <element name="list"><complexType><sequence>${withAttribute('item', 'string')}</sequence></complexType>
        <key name="items"><selector xpath="t:item"/><field xpath="@id"/></key>
      </element>${withAttribute('use', 'string')}
    </sequence></complexType>
    <keyref name="uses" refer="t:items"><selector xpath="t:use"/><field xpath="@id"/></keyref></element>`,
    { '<list><item id="a"/></list><use id="a"/>': 0, '<list><item id="a"/></list><use id="b"/>': 1 },
    { mergeable: false },
  ));

test('stand-ins are left out only for a name that has one place in its content model', () => {
  const rounds = '<a/><b/><a/><c/>'.repeat(9);
  const pairs = '<d/><d/>'.repeat(9);
  return expectErrors(
    `<element name="root"><complexType><choice>
      <sequence maxOccurs="unbounded"><element ref="t:a"/><element name="b"/><element ref="t:a"/><element name="c"/></sequence>
      <sequence maxOccurs="unbounded"><element name="d" minOccurs="2" maxOccurs="2"/></sequence>
    </choice></complexType></element><element name="a"/>`,
    { [rounds]: 0, [`${rounds}<a/><c/>`]: 1, [`${rounds}<a/><b/><a/><b/>`]: 1, [pairs]: 0, [`${pairs}<d/>`]: 1 },
  );
});

const TYPES = ['time', 'date', 'duration', 'double', 'anyURI', 'NMTOKEN', 'NMTOKENS', 'base64Binary', 'string'];
const VALUES = `<element name="root"><complexType><choice maxOccurs="unbounded">
    ${TYPES.map((type) => `<element name="${type}" type="${type}"/>`).join('')}
    ${withAttribute('at', 'date')}${withAttribute('link', 'anyURI')}
    <element name="yes" type="boolean" fixed="true"/><element name="usual" type="date" default="2026-01-01"/>
    <element name="short"><simpleType><restriction base="string"><maxLength value="1"/></restriction></simpleType></element>
    ${wildcard('lax', 'lax')}
  </choice></complexType></element>`;

test('every character of a value counts, however it is spelt', () =>
  expectErrors(VALUES, {
    '<time><![CDATA[10:00]]><!---->:<?a?>&#48;0</time>': 0,
    '<time><![CDATA[10:00]]> <![CDATA[:00]]></time>': 1,
    '<time>10:00<!----> <!---->:00</time>': 1,
    '<time> 25:99:00 </time><string><![CDATA[<b>1</b> <br>12]]></string>': 1,
    '<time>10:00<?a?> <?a?>:00</time>': 1,
    '<short> 1</short>': 1,
    '<short> &#49;</short><short>&#49; </short><short>\n\n</short>': 3,
    '<short> \r\n</short>': 1,
    '<short> <?a?>1</short>': 1,
    '<short> <!---->1</short>': 1,
    '<at> </at>': 1,
    '<usual> </usual>': 1,
    '<yes>0</yes>': 1,
    '<lax><a xmlns="no uri" xml:id="1"/><?a:b?></lax>': 0,
    '<lax><a xmlns="no uri"/></lax><time/>': 1,
    '<time>10:00:00</time><t:time>10:00:00</t:time><time>10:00:00</time><t:time>never</t:time>': 1,
  }));

const PADDED = '<date> 2026-01-01\n</date>';

test('what XML Schema allows is valid, although libxml2 rejects it', () =>
  expectErrors(
    VALUES,
    {
      [PADDED]: 0,
      '<t:time>10:00:00</t:time><time>10:00:00</time><t:time>10:<!---->00:00<![CDATA[ ]]></t:time>': 0,
      '<at id="&#9;2026-01-01"/>': 0,
      '<lax><a xmlns="" xsi:type=" xs:date "> 2026-01-01</a></lax>': 0,
      '<![CDATA[ ]]><at><![CDATA[]]></at>': 0,
      '<yes> 1 </yes>': 0,
      '<anyURI>http://example.org/?a[]=1&amp;b</anyURI>': 0,
      '<link id="http://example.org/?a[]=1&amp;b"/>': 0,
    },
    { departs: true },
  ));

test('what Xerces rejects is not valid, although libxml2 accepts it', () =>
  expectErrors(
    VALUES,
    {
      '<duration>PT1.S</duration>': 1,
      '<double>1e</double>': 1,
      '<anyURI>http://</anyURI><anyURI>mailto:</anyURI><anyURI>a:b</anyURI>': 2,
      '<NMTOKEN>Iași</NMTOKEN><NMTOKEN>Bodø</NMTOKEN>': 1,
      '<NMTOKENS/>': 1,
      '<base64Binary>AA!AA</base64Binary>': 1,
    },
    { departs: true },
  ));

test("--full-schema gives libxml2's own verdict", async () => {
  const contents = [PADDED, '<duration>PT1.S</duration>', '<time><![CDATA[10:00]]> <![CDATA[:00]]></time>'];
  const xsd = folderOf({ [ENTRY]: schemaOf(VALUES) });
  expect(await countsIn(xsd, contents.map(documentOf), { isFullSchema: true })).toEqual([1, 0, 1]);
});

test('a file must be in the encoding that it declares', async () => {
  const text = (label, content) => `<?xml version="1.0" encoding="${label}"?>${documentOf(content)}`;
  const latin1 = (label, content) => Buffer.from(text(label, content), 'latin1');
  const utf16 = (label, content) => Buffer.from(`\ufeff${text(label, content)}`, 'utf16le');
  const files = [
    [latin1('ISO-8859-1', '<short>\xe5</short><string>\x81</string>'), 0],
    [latin1('windows-1252', '<string>\x81</string>'), 1],
    [latin1('ISO-8859-3', '<string>\xa5</string>'), 1],
    // This byte is the letter Š in one, and a control character in the other.
    [latin1('windows-1252', '<NMTOKEN>\x8a</NMTOKEN>'), 0],
    [latin1('ISO-8859-1', '<NMTOKEN>\x8a</NMTOKEN>'), 1],
    [latin1('UTF-8', '<!-- <meta charset="latin1"> --><string>\xe5</string>'), 1],
    [utf16('UTF-16', '<short>\ufffd</short>').swap16(), 0],
    [utf16('UTF-16', '<string>\ud800</string>'), 1],
    [utf16('UTF-8', '<string/>'), 1],
  ];
  const xsd = folderOf({ [ENTRY]: schemaOf(VALUES) });
  expect(
    await countsIn(
      xsd,
      files.map(([bytes]) => bytes),
    ),
  ).toEqual(files.map(([, errors]) => errors));
});

test('only the first import of a namespace is followed, as by libxml2', async () => {
  const other = (name) =>
    schemaOf(`<element name="${name}" type="date"/>`).replace('targetNamespace="urn:t"', 'targetNamespace="urn:o"');
  const imports = ['a', 'b'].map((name) => `<import namespace="urn:o" schemaLocation="${name}.xsd"/>`).join('');
  const xsd = folderOf({
    [ENTRY]: schemaOf(imports + wildcard('root', 'lax')),
    'a.xsd': other('a'),
    'b.xsd': other('b'),
  });
  const files = ['a', 'b'].map((name) => documentOf(`<${name} xmlns="urn:o"/>`));
  expect(await countsIn(xsd, files)).toEqual([1, 0]);
  expect(await countsIn(xsd, files, { isFullSchema: true })).toEqual([1, 0]);
});
