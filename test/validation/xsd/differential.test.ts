import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeBuffer } from 'encoding-sniffer';
import { expect, test } from 'vitest';
import { readWhole, withBundle } from '../../../base/files/bundle.js';
import { seededRandom } from '../../../formats/avinor/synthetic-flights.js';
import { withAdvice } from '../../../validation/rules/schema.js';
import { compileFromDisk, schemaErrors } from '../../../validation/xsd/libxml.js';
import { Schema } from '../../../validation/xsd/schema.js';
import { folderOf } from '../../support/files.js';
import { material, testWith, XSD } from '../../support/needs.js';
import { findingsIn } from '../../support/validation.js';
import { mutationsOf, shortened } from './mutations.js';

const ENTRY = 'xsd/NeTEx_publication.xsd';

const inUtf8 = (xml) => Buffer.from(typeof xml === 'string' ? xml : decodeBuffer(xml, { defaultEncoding: 'utf-8' }));

// A value that wrongly has a child element is quoted with or without its blanks, as libxml2 was told to keep them.
const outcome = (errors) => errors.map(({ line, message }) => `${line} ${message.replace(/: '\s+'/, ": ''")}`).sort();

/** Gives a function that expects libxml2's errors with the whole schema, on the same lines, and gives them for each document. */
async function comparisonFor(xsd) {
  expect(await new Schema(join(xsd, ENTRY), folderOf()).outline()).not.toBeNull();
  const full = compileFromDisk(join(xsd, ENTRY));
  return async (documents, pieceSizes) => {
    const labels = Object.keys(documents);
    const folder = folderOf(Object.fromEntries(labels.map((label, index) => [`${index}.xml`, documents[label]])));
    const expected = labels.map((label) =>
      outcome(
        schemaErrors(full, inUtf8(documents[label]))
          .filter(({ message }) => !message.includes('No precomputed value'))
          .map(({ line, message }) => ({ line, message: withAdvice(message).slice(0, 1000) })),
      ),
    );
    for (const pieceSize of pieceSizes) {
      const findings = await findingsIn(folder, { profile: 'schema', set: { xsd }, pieceSize });
      for (const [index, label] of labels.entries())
        expect
          .soft(outcome(findings.filter(({ file }) => file === `${index}.xml`)), `${label}, in pieces of ${pieceSize}`)
          .toEqual(expected[index]);
    }
    return expected;
  };
}

const SMALL = `<schema xmlns="http://www.w3.org/2001/XMLSchema" xmlns:t="urn:t" targetNamespace="urn:t" elementFormDefault="qualified" version="7">
  <element name="root">
    <complexType><sequence>
      <element ref="t:vehicle"/>
      <element name="use" type="token" minOccurs="0"/>
      <element name="pair" minOccurs="0"><complexType><sequence><element ref="t:a" minOccurs="3" maxOccurs="4"/></sequence></complexType></element>
      <choice minOccurs="0" maxOccurs="unbounded"><element ref="t:a"/><element ref="t:b"/></choice>
      <sequence minOccurs="0"><element name="end"><complexType/></element><element ref="t:a" minOccurs="0" maxOccurs="unbounded"/></sequence>
    </sequence></complexType>
    <key name="buses"><selector xpath=".//t:bus"/><field xpath="."/></key>
    <keyref name="uses" refer="t:buses"><selector xpath=".//t:use | .//t:hire"/><field xpath="."/></keyref>
    <unique name="numbers"><selector xpath="t:b"/><field xpath="@n"/><field xpath="@kind"/></unique>
  </element>
  <element name="vehicle" type="string" abstract="true"/>
  <element name="bus" substitutionGroup="t:vehicle"/>
  <element name="tram" type="t:short" substitutionGroup="t:vehicle"/>
  <element name="a"><complexType><attribute ref="t:id"/></complexType></element>
  <element name="b"><complexType><attribute name="n" type="decimal"/><attribute name="kind" type="string" default="usual"/></complexType></element>
  <attribute name="id" type="ID"/>
  <simpleType name="short"><restriction base="string"><maxLength value="1"/></restriction></simpleType>
</schema>`;

test('a small schema gives the same errors whole and in pieces', async () => {
  const compare = await comparisonFor(folderOf({ [ENTRY]: SMALL }));
  const [bus, many] = ['<bus>a</bus>', '<a/><b/><a/><a/>'.repeat(20)];
  const errorsOf = {
    [`${bus}<use> a </use>`]: 0,
    '': 1,
    '<vehicle/>': 1,
    '<tram>a</tram><use>a</use>': 1,
    '<tram>long</tram>': 1,
    [`${bus}<pair><a/><a/></pair>`]: 1,
    [`${bus}<pair><a/><a/><a/><a/></pair>`]: 0,
    [`${bus}<pair><a/><a/><a/><a/><a/></pair>`]: 1,
    [`${bus}${many}<end/>${'<a/>'.repeat(20)}`]: 0,
    [`${bus}${many}<end/>${'<a/>'.repeat(20)}<b/><b n="x"/>`]: 1,
    [`${bus}${many}text${many}`]: 1,
    [`${bus}<b n="1.50"/>${many}<b n="+01.5" kind="usual"/><b n="1.5" kind="other"/>`]: 1,
    [`${bus}<a t:id="x"/>${many}<a t:id="x"/><a t:id="x"/>`]: 2,
  };
  const documents = Object.keys(errorsOf).map((content) => [
    content,
    `<root xmlns="urn:t" xmlns:t="urn:t">${content.replaceAll('><', '>\n<')}</root>`,
  ]);
  const errors = await compare(Object.fromEntries(documents), [1, 30, undefined]);
  expect(errors.map(({ length }) => length)).toEqual(Object.values(errorsOf));
});

test('the cache is keyed by schema and vocabulary, and a damaged entry is made again', async () => {
  const [entry, cache] = [join(folderOf({ [ENTRY]: SMALL }), ENTRY), folderOf()];
  const schemaFor = (...words) => new Schema(entry, cache).specialised(new Set(words));
  const withBus = await schemaFor('root', 'bus');
  expect(JSON.stringify(withBus)).not.toMatch(/maxLength|keyref/);
  expect(await schemaFor('bus', 'root')).toEqual(withBus);
  expect(readdirSync(cache)).toHaveLength(1);
  writeFileSync(join(cache, readdirSync(cache)[0]), 'x\n{}');
  expect(await schemaFor('root', 'bus')).toEqual(withBus);
  expect(JSON.stringify(await schemaFor('root', 'tram'))).toContain('maxLength');
  writeFileSync(entry, SMALL.replace('maxLength', 'minLength'));
  expect(JSON.stringify(await schemaFor('root', 'tram'))).toContain('minLength');
});

/** The whole schema takes long to compile, so the tests share it. */
let comparison = null;
function enturComparison() {
  comparison ??= comparisonFor(XSD);
  return comparison;
}

function mutated(place, bytes, random) {
  const short = shortened(decodeBuffer(bytes, { defaultEncoding: 'utf-8' }).replace(/encoding="[^"]*"/, ''));
  return Object.fromEntries(
    Object.entries(mutationsOf(short, random)).map(([kind, xml]) => [`${place}, ${kind}`, xml]),
  );
}

function expectVariety(errors) {
  const having = (pattern) => errors.filter((found) => found.some((error) => pattern.test(error))).length;
  expect(errors.filter(({ length }) => length === 0).length).toBeGreaterThan(15);
  for (const pattern of [/not expected/, /No match found/, /Duplicate key/, /Not all fields/])
    expect(having(pattern)).toBeGreaterThan(10);
}

testWith('material', 'xsd')(
  "real deliveries and mutations of them get the errors that Entur's whole schema gives",
  async () => {
    const compare = await enturComparison();
    const documents = new Map();
    for (const name of readdirSync(material('data/netex')).filter((name) => !name.includes('schema-error'))) {
      await withBundle(material('data/netex', name), async ({ members }) => {
        for (const member of members) documents.set((await readWhole(member)).toString('latin1'), member.place);
      });
    }
    const random = seededRandom(1);
    const errors = [];
    for (const [content, place] of documents) {
      const bytes = Buffer.from(content, 'latin1');
      errors.push(
        ...(await compare({ [place]: bytes, ...mutated(place, bytes, random) }, [Math.max(200, bytes.length / 2000)])),
      );
    }
    expectVariety(errors);
  },
  1_800_000,
);

// The first error in a delivery makes libxml2 check every later piece, so each mutation is a delivery of its own here.
testWith('material', 'xsd')(
  'a mutation gets those errors also where it follows its valid original',
  async () => {
    const compare = await enturComparison();
    const random = seededRandom(3);
    const errors = [];
    await withBundle(material('data/netex/flb.zip'), async ({ members }) => {
      for (const member of members) {
        const original = (await readWhole(member)).toString();
        for (const [kind, xml] of Object.entries(mutationsOf(original, random)))
          errors.push(await compare({ original, [`${member.name}, ${kind}`]: xml }, [2000]));
      }
    });
    expect(
      errors.filter(([ofOriginal, ofMutation]) => ofOriginal.length === 0 && ofMutation.length > 0).length,
    ).toBeGreaterThan(15);
  },
  600_000,
);

testWith('material')(
  "the standard's examples and mutations of them get the errors that the whole of version 2.0 gives",
  async () => {
    const compare = await comparisonFor(material('xsd/netex-2.0'));
    const random = seededRandom(2);
    const documents = {};
    for (const name of readdirSync(material('data/examples-2.0'))) {
      const bytes = readFileSync(material('data/examples-2.0', name));
      const some = Object.entries(mutated(name, bytes, random)).filter(() => random() < 0.4);
      Object.assign(documents, { [name]: bytes }, Object.fromEntries(some));
    }
    expectVariety(await compare(documents, [300]));
  },
  1_800_000,
);
