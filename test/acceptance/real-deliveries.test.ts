import { expect } from 'vitest';
import { validateAny } from '../../validation/any-delivery.js';
import { material, testWith, XSD } from '../support/needs.js';
import { givenSettings } from '../support/pipeline.js';

const test = testWith('material', 'xsd');
const reportOn = async (path, choices = {}) =>
  validateAny(material('data', path), (await givenSettings({ xsd: XSD })).settings, choices);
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
  const stops = material('data/stop-register/Airports_latest.zip');
  expect((await reportOn('netex/avi.zip', { stops })).counts).not.toHaveProperty('NETEX_ID_5');
  expect((await reportOn('netex/flb.zip', { stops })).counts).toHaveProperty('NETEX_ID_5');
});
