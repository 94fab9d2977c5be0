import { readdirSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { expect } from 'vitest';
import { withBundle } from '../../base/files/bundle.js';
import { material, testWith, XSD } from '../support/needs.js';
import { reportOn } from '../support/validation.js';

const test = testWith('material', 'xsd');
const general = (input) => reportOn(input, { profile: 'general', set: { xsd: XSD } });

/** The errors of each real delivery, beyond those of the XSD. Each kind was read in the XML, and is true. */
const ERRORS = {
  'europe/france': {},
  'europe/germany.zip': {},
  // The journey with passing times has no day type.
  'europe/ireland.xml': { JOURNEY_WITHOUT_DATE: 1 },
  // Quays in Milan have Turin's position. Some day types have no assignment, or dates outside their journey's validity.
  'europe/italy.xml': {
    IMPOSSIBLE_POSITION: 4,
    IMPOSSIBLE_SPEED: 5,
    JOURNEY_WITHOUT_DATE: 5,
    REFERENCE_NOT_FOUND: 1,
    STOP_OUTSIDE_PATTERN: 1,
    TIMETABLED_PASSING_TIME_NON_INCREASING_TIME: 5,
  },
  'europe/norway-template.xml': {},
  // One stop has the longitude 7.84783, between two at 7.5.
  'europe/switzerland.xml': { IMPOSSIBLE_SPEED: 2 },
  'netex/avi.zip': {},
  // This and flb-non-increasing-times.xml are line files without their shared file.
  'netex/colour-length.zip': { REFERENCE_NOT_FOUND: 2 },
  'netex/epip-hamburg': {},
  'netex/flb-daytype-not-assigned.zip': {},
  // Its second line file is an exact copy of the first.
  'netex/flb-duplicate-id.zip': {},
  'netex/flb-missing-departure-time.zip': { JOURNEY_WITHOUT_TIMES: 1 },
  'netex/flb-non-increasing-times.xml': {
    REFERENCE_NOT_FOUND: 148,
    TIMETABLED_PASSING_TIME_INCONSISTENT_TIME: 1,
    TIMETABLED_PASSING_TIME_NON_INCREASING_TIME: 1,
  },
  'netex/flb-schema-error.zip': {},
  'netex/flb.zip': {},
  // Two notices have one id, so the id that the second should have had is missing too.
  'netex/ruter-minimal': { AMBIGUOUS_ID: 1, REFERENCE_NOT_FOUND: 5 },
  // Some quays lie on the equator.
  'netex/varmland.zip': { IMPOSSIBLE_POSITION: 7 },
  'netex/vyg.zip': {},
};

test('each real delivery has the errors that are true of it, and no others', async () => {
  const paths = ['europe', 'netex'].flatMap((folder) =>
    readdirSync(material('data', folder)).map((name) => `${folder}/${name}`),
  );
  expect(paths).toEqual(expect.arrayContaining(Object.keys(ERRORS)));
  for (const [path, expected] of Object.entries(ERRORS)) {
    const { rules } = await general(material('data', path));
    const errors = rules.filter(({ severity }) => severity === 'error').map(({ code, count }) => [code, count]);
    expect.soft(Object.fromEntries(errors), path).toEqual(expected);
  }
});

test("the standard's Eurostar, in local times with no zones or positions, gets a warning and no error", async () => {
  const path = material('data/examples-2.0/Netex_era_uic_simpletimetable.xml');
  const { valid, counts } = await reportOn(path, { profile: 'general', set: { xsd: material('xsd/netex-2.0') } });
  expect({ valid, counts }).toEqual({ valid: true, counts: { TIME_ORDER_IN_DOUBT: 1 } });
});

test('flb.zip is valid, and is not with one OperatorRef broken in any way', async () => {
  const path = material('data/netex/flb.zip');
  expect(await general(path)).toMatchObject({ valid: true, errors: 0, warnings: 0 });
  const files = {};
  await withBundle(path, async ({ members }) => {
    for (const member of members) files[member.name] = await text(member.bytes());
  });
  const name = Object.keys(files).find((each) => !each.startsWith('_'));
  const breaks = {
    'FLB:Operator:999': 'REFERENCE_NOT_FOUND',
    'XYZ:Operator:503': 'REFERENCE_NOT_FOUND',
    'FLB:Operater:503': 'REFERENCE_NOT_FOUND',
    nobody: 'REFERENCE_NOT_FOUND',
    'FLB:Network:1': 'REFERENCE_TO_WRONG_TYPE',
  };
  for (const [ref, code] of Object.entries(breaks)) {
    const broken = files[name].replace(/(?<=<OperatorRef ref=")[^"]*/, ref);
    const { valid, counts } = await general({ ...files, [name]: broken });
    expect({ valid, counts }, ref).toEqual({ valid: false, counts: { [code]: 1 } });
  }
});
