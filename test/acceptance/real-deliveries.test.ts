import { readdirSync, readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { validate } from '../../index.js';
import { material, testWith, XSD } from '../support/needs.js';
import { runOn } from '../support/pipeline.js';
import { registerIn, reportOn as validated } from '../support/validation.js';

const test = testWith('material', 'xsd');
const reportOn = (path, { set, ...choices } = {}) =>
  validated(material('data', path), { set: { xsd: XSD, ...set }, ...choices });
const raised = async (name) => Object.keys((await reportOn(`netex/${name}`)).counts);

test("each of Entur's faulty deliveries raises its rule, and the sound ones do not", async () => {
  const faults = {
    'flb-daytype-not-assigned.zip': 'SERVICE_CALENDAR_1',
    'flb-missing-departure-time.zip': 'SERVICE_JOURNEY_5',
    'flb-duplicate-id.zip': 'NETEX_ID_1',
    'flb-schema-error.zip': 'XML_SCHEMA_ERROR',
    'colour-length.zip': 'LINE_8',
  };
  const sound = [...(await raised('flb.zip')), ...(await raised('avi.zip'))];
  for (const [name, code] of Object.entries(faults)) {
    expect(await raised(name)).toContain(code);
    expect(sound).not.toContain(code);
  }
  expect(await raised('colour-length.zip')).not.toContain('LINE_9');
  expect(await raised('epip-hamburg')).not.toContain('XML_SCHEMA_ERROR');
});

test('a line file alone gives its three passing time findings', async () => {
  const { findings } = await reportOn('netex/flb-non-increasing-times.xml');
  expect(findings.filter(({ code }) => code.startsWith('TIMETABLED_PASSING_TIME'))).toHaveLength(3);
});

test("Extime's delivery fails on its made-up quays alone", async () => {
  expect(await reportOn('extime-output/scheduled-2024-11.zip')).toMatchObject({
    errors: 55,
    counts: { NETEX_ID_5: 55, LINE_3: 103, OPERATOR_5: 17, OPERATOR_7: 17, OPERATOR_1: 18 },
  });
});

test("the airport register has an air delivery's quays, but not a railway's", async () => {
  const stopRegister = material('data/stop-register/Airports_latest.zip');
  expect((await reportOn('netex/avi.zip', { set: { stopRegister } })).counts).not.toHaveProperty('NETEX_ID_5');
  expect((await reportOn('netex/flb.zip', { set: { stopRegister } })).counts).toHaveProperty('NETEX_ID_5');
});

test("each known fault gives the verdict and the findings of Entur's own code", async () => {
  const names = readdirSync(material('faults/validation'));
  expect(names.length).toBeGreaterThan(40);
  for (const name of names) {
    const folder = material('faults/validation', name);
    const { profile, valid, counts } = JSON.parse(readFileSync(`${folder}/expected.json`, 'utf8'));
    const set = { xsd: XSD, ...registerIn(folder, 'stops.xml') };
    const report = await validated(`${folder}/delivery`, { profile, set, codespace: 'ABC' });
    expect.soft({ valid: report.valid, counts: report.counts }, name).toEqual({ valid, counts });
  }
});

test('a tag that is misspelt is marked where it starts', async () => {
  expect((await reportOn('netex/flb-schema-error.zip')).findings[0]).toMatchObject({
    line: 31,
    message: expect.stringMatching(/<aaServiceFrame> is closed by <.ServiceFrame> on line 747/),
  });
});

test('a delivery of another kind is told its profile, and the Swedish one passes under that', async () => {
  const kinds = {
    'netex/varmland.zip': 'sweden',
    'stop-register/Airports_latest.zip': 'entur-stops',
    'europe/ireland.xml': 'general',
    'europe/france': 'general',
    'europe/germany.zip': 'general',
    'europe/italy.xml': 'general',
    'europe/switzerland.xml': 'general',
  };
  for (const [path, profile] of Object.entries(kinds))
    expect((await reportOn(path)).otherKind?.profile, path).toBe(profile);
  expect(await reportOn('netex/varmland.zip', { profile: 'sweden' })).toMatchObject({ valid: true, otherKind: null });
  expect((await reportOn('netex/epip-hamburg')).otherKind.message).toMatch(
    /European profile, EPIP. Try --profile general, or --profile epip/,
  );
  expect((await reportOn('netex/flb.zip')).otherKind).toBeNull();
});

test('a run and validate agree on the zip of real GTFS, whose stations have several modes', async () => {
  const run = await runOn(material('data/gtfs/caltrain-2016.zip'), { set: { xsd: XSD } });
  const own = JSON.parse(readFileSync(run.report.replace(/html$/, 'json'), 'utf8'));
  expect(own).toMatchObject({ valid: true, profile: 'nordic' });
  expect(own.notes[0]).toMatch(/^The timetable has ended/);
  expect(await validate({ delivery: run.delivery, profile: 'nordic', settings: { xsd: XSD } })).toEqual(own);
});
