import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeBuffer } from 'encoding-sniffer';
import { expect, test } from 'vitest';
import { inChunks, readWhole, withBundle } from '../../../base/files/bundle.js';
import { readTree } from '../../../base/xml/tree.js';
import { seededRandom } from '../../../formats/avinor/synthetic-flights.js';
import { DeliveryFile } from '../../../validation/delivery-file.js';
import { compileFiles, compileFromDisk, schemaErrors } from '../../../validation/xsd/libxml.js';
import { readSchemaSet } from '../../../validation/xsd/schema-set.js';
import { specialise } from '../../../validation/xsd/specialise.js';
import { SpecialisedSchemas } from '../../../validation/xsd/specialised-schemas.js';
import { fileOf, folderOf } from '../../support/files.js';
import { material, testWith, XSD } from '../../support/needs.js';
import { mutationsOf, shortened } from './mutations.js';

/** Gives a function that checks a document both ways, expects the same errors on the same lines, and says if it is valid. */
async function comparisonFor(entry) {
  const [full, set] = [compileFromDisk(entry), await readSchemaSet(entry)];
  // The list of what could have come instead is shorter when absent elements are left out.
  const outcome = (validator, bytes) =>
    schemaErrors(validator, bytes)
      .map(({ line, message }) => `${line} ${message.replace(/ Expected is .*/, '')}`)
      .sort();
  return async (bytes, label) => {
    const root = await readTree(label, inChunks(bytes)).catch((error) => error.root);
    const special = compileFiles(specialise(set, new DeliveryFile(label, root).vocabulary));
    const errors = outcome(special, bytes);
    special.dispose();
    expect(errors, label).toEqual(outcome(full, bytes));
    return errors.length === 0;
  };
}

const SMALL = `<schema xmlns="http://www.w3.org/2001/XMLSchema" xmlns:t="urn:t" targetNamespace="urn:t" elementFormDefault="qualified">
  <element name="root">
    <complexType><sequence><element ref="t:vehicle"/><element name="use" type="string" minOccurs="0"/></sequence></complexType>
    <key name="buses"><selector xpath=".//t:bus"/><field xpath="."/></key>
    <keyref name="uses" refer="t:buses"><selector xpath=".//t:use | .//t:hire"/><field xpath="."/></keyref>
  </element>
  <element name="vehicle" type="string" abstract="true"/>
  <element name="bus" substitutionGroup="t:vehicle"/>
  <element name="tram" type="t:short" substitutionGroup="t:vehicle"/>
  <simpleType name="short"><restriction base="string"><maxLength value="1"/></restriction></simpleType>
</schema>`;

test('a required abstract element stays required, and a keyref keeps a key that selects nothing', async () => {
  const isValid = await comparisonFor(fileOf(SMALL, 'small.xsd'));
  const verdicts = [];
  for (const content of [
    '<bus>a</bus><use>a</use>',
    '',
    '<vehicle/>',
    '<tram>a</tram><use>a</use>',
    '<tram>long</tram>',
  ]) {
    verdicts.push(await isValid(Buffer.from(`<root xmlns="urn:t">${content}</root>`), content));
  }
  expect(verdicts).toEqual([true, false, false, false, false]);
});

test('the cache is keyed by schema and vocabulary, and a damaged entry is made again', async () => {
  const [entry, cache] = [fileOf(SMALL, 'small.xsd'), folderOf()];
  const schemaFor = (...words) => new SpecialisedSchemas(entry, cache).for(new Set(words));
  const withBus = await schemaFor('root', 'bus');
  expect(JSON.stringify(withBus)).not.toContain('tram');
  expect(await schemaFor('bus', 'root')).toEqual(withBus);
  expect(readdirSync(cache)).toHaveLength(1);
  writeFileSync(join(cache, readdirSync(cache)[0]), '{"files":{}}');
  expect(await schemaFor('root', 'bus')).toEqual(withBus);
  expect(JSON.stringify(await schemaFor('root', 'tram'))).toContain('maxLength');
  writeFileSync(entry, SMALL.replace('maxLength', 'minLength'));
  expect(JSON.stringify(await schemaFor('root', 'tram'))).toContain('minLength');
});

testWith('material', 'xsd')(
  'real deliveries and mutations of them get the same errors from the specialised schema as from the full one',
  async () => {
    const isValid = await comparisonFor(join(XSD, 'xsd/NeTEx_publication.xsd'));
    const documents = new Map();
    for (const name of readdirSync(material('data/netex'))) {
      await withBundle(material('data/netex', name), async ({ members }) => {
        for (const member of members) documents.set((await readWhole(member)).toString('latin1'), member.place);
      });
    }
    const random = seededRandom(1);
    const verdicts = [];
    for (const [content, place] of documents) {
      const bytes = Buffer.from(content, 'latin1');
      verdicts.push(await isValid(bytes, place));
      if (place.includes('schema-error')) continue;
      const short = shortened(decodeBuffer(bytes, { defaultEncoding: 'utf-8' }).replace(/encoding="[^"]*"/, ''));
      for (const [kind, xml] of Object.entries(mutationsOf(short, random)))
        verdicts.push(await isValid(Buffer.from(xml), `${place}, ${kind}`));
    }
    expect(verdicts.filter(Boolean).length).toBeGreaterThan(15);
    expect(verdicts.filter((verdict) => !verdict).length).toBeGreaterThan(150);
  },
  1_800_000,
);
