import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { PROFILE_NAMES } from '../../../settings/definitions.js';
import { PROFILES, rulesOf } from '../../../validation/profiles.js';
import { fileOf, zipOf } from '../../support/files.js';
import { counts, ruleReport } from './counts.js';
import {
  area,
  CLEAN,
  double,
  drop,
  flexible,
  interchange,
  LINE,
  line,
  loose,
  put,
  SHARED,
  shared,
  swap,
} from './edits.js';
import { FAULTS } from './faults.js';
import { GENERAL_FAULTS, SOUND } from './general-faults.js';

async function withLatin1Name() {
  const bytes = readFileSync(await zipOf({ ...CLEAN, 'bod_.txt': '' }), 'latin1');
  return fileOf(Buffer.from(bytes.replaceAll('bod_', 'bodø'), 'latin1'), 'a.zip');
}

const OTHER_FAULTS = {
  UNKNOWN_FILE_EXTENSION: () => counts(zipOf(CLEAN, 'delivery.jar')),
  NOT_A_ZIP_FILE: () => counts(fileOf(CLEAN[LINE], 'delivery.zip')),
  INVALID_FILE_NAME: () => counts(zipOf(CLEAN, 'Kárášjohka.zip')),
  ZIP_CONTAINS_SUBDIRECTORIES: () => counts(zipOf({ ...CLEAN, 'docs/a.txt': '' })),
  INVALID_ZIP_FILE_ENTRY_NAME_ENCODING: () => counts(withLatin1Name()),
  GTFS: () => counts(zipOf({ ...CLEAN, 'stops.txt': '' })),
  XML_SCHEMA_WARNING: () =>
    counts(CLEAN, { threads: { check: async () => [{ line: 1, column: 1, message: 'odd', isWarning: true }] } }),
};

/** Each code once, with the first profile that has it. */
const RULES = [
  ...new Map(
    PROFILE_NAMES.toReversed().flatMap((profile) => rulesOf(profile).map((rule) => [rule.code, { ...rule, profile }])),
  ).values(),
];

const withoutSites = (files) => ({ ...files, [SHARED]: drop('SiteFrame')(files[SHARED]) });
const clean = {};
beforeAll(async () => {
  const sound = [{ [LINE]: loose(CLEAN[LINE]), [SHARED]: loose(CLEAN[SHARED]) }, interchange(), flexible()];
  clean.entur = Object.assign(await counts(zipOf(CLEAN)), ...(await Promise.all(sound.map((files) => counts(files)))));
  for (const profile of ['entur-flexible', 'entur-flexible-import', 'sweden', 'nordic'])
    clean[profile] = await counts(withoutSites(flexible()), { profile });
  const typed = swap(/<(\w+)Frame [^>]*>/g, (tag, kind) => {
    const type = { Composite: 'LINE_OFFER', Service: 'NETWORK', Timetable: 'TIMETABLE' }[kind];
    return `${tag}<TypeOfFrameRef ref="epip:EU_PI_${type}"/>`;
  });
  clean.general = await counts(SOUND, { profile: 'general' });
  clean.epip = await counts({ [LINE]: typed(CLEAN[LINE]) }, { profile: 'epip' });
});

describe.each(RULES)('$code', ({ code, fault, profile }) => {
  test('passes a clean delivery', () => expect(clean[profile]).not.toHaveProperty(code));
  test(`is raised when: ${fault}`, async () => {
    expect(await (OTHER_FAULTS[code]?.() ?? counts(FAULTS[code] ?? GENERAL_FAULTS[code], { profile }))).toHaveProperty(
      code,
    );
  });
});

test("EPIP does not share Entur's rules on a file's name and start, but wants a delivery as its root", async () => {
  const inEpip = (files) => counts(files, { profile: 'epip' });
  const plain = await inEpip({ 'a.xml': CLEAN[LINE] });
  const styled = CLEAN[LINE].replace('?>', '?><?xml-stylesheet type="text/xsl" href="a.xsl"?>');
  expect([await inEpip({ 'a.xml': styled }), await inEpip({ 'A.XML': CLEAN[LINE] })]).toEqual([plain, plain]);
  expect(await inEpip({ 'a.xml': '<Siri/>' })).toEqual({ NOT_A_DELIVERY: 1 });
});

test("the profiles have as many rules as Entur's", () => {
  const isEnturs = ({ code }) =>
    code !== 'SYSTEM_ERROR' && !PROFILES.entur.subjects.Archive.some((rule) => rule.code === code);
  const sizes = ['entur', 'entur-flexible', 'entur-flexible-import', 'entur-stops'].map(
    (profile) =>
      new Set(
        rulesOf(profile)
          .filter(isEnturs)
          .map(({ code }) => code),
      ).size,
  );
  expect(sizes).toEqual([193, 166, 167, 12]);
});

test('the references that Entur lets dangle may do so', async () => {
  expect(await counts(line(put('<VehicleTypeRef ref="TST:VehicleType:9"/>', 'ServiceJourney')))).toEqual({});
  const dangling = (end) => counts(shared(swap(`<${end}PointRef ref="TST:ScheduledStopPoint:`, '$&X')));
  expect(await dangling('From')).not.toHaveProperty('NETEX_ID_5');
  expect(await dangling('To')).toHaveProperty('NETEX_ID_5');
  const members = shared(put('<members><LineRef ref="TST:Line:1"/></members>', 'GroupOfLines'));
  expect([await counts(members), await counts(members, { profile: 'sweden' })]).toEqual([{ NETEX_ID_5: 1 }, {}]);
});

test('a reference within a line file must match the version too, and an id is reported once in a file', async () => {
  expect(await counts(line(swap(/ref="TST:Route:1" version="1"/g, 'ref="TST:Route:1" version="2"')))).toEqual({
    NETEX_ID_5: 1,
  });
});

test("under entur a quay must be in the register, while under nordic the delivery's own count", async () => {
  const registers = { stops: new Map(['NSR:Quay:1', 'NSR:Quay:2'].map((id) => [id, { id }])) };
  expect(await counts(CLEAN, { registers })).toEqual({ NETEX_ID_5: 1 });
  expect(await counts(CLEAN, { registers, profile: 'nordic' })).toEqual({});
  const forTrams = shared(swap('>bus<', '>tram<'));
  expect(await counts(forTrams, { registers: { stops: undefined } })).toEqual({});
  expect(await counts(forTrams, { registers: { stops: undefined }, profile: 'nordic' })).toEqual({
    INVALID_TRANSPORT_MODE: 5,
  });
});

test('a codespace that is given outranks the one in the ids', async () => {
  expect(await counts(CLEAN, { codespace: 'RUT' })).toMatchObject({ CODESPACE: 1, NETEX_ID_4: expect.any(Number) });
  expect(await counts(CLEAN, { codespace: 'RUT', profile: 'nordic' })).toEqual({});
});

test('passing times count in the order of their stops, and a journey has one such finding at most', async () => {
  const lastFirst = swap(/(<TimetabledPassingTime .*\n.*\n)(.*\n)/, '$2$1');
  expect(Object.keys(await counts(line(lastFirst)))).toEqual(['SERVICE_JOURNEY_5']);
  expect(await counts(line(swap('23:55', '23:49'), drop('ArrivalDayOffset')))).toEqual({
    TIMETABLED_PASSING_TIME_INCONSISTENT_TIME: 1,
  });
});

test('the order of frames and the prefix of the namespace make no difference', async () => {
  const journeysFirst = swap(/(<ServiceFrame .*<\/ServiceFrame>)(.*<\/TimetableFrame>)/s, '$2$1');
  const prefixed = (xml) => xml.replace(/<(\/?)(?=\w+[ />])/g, '<$1n:').replace('xmlns=', 'xmlns:n=');
  for (const code of [
    'HIGH_SPEED',
    'SERVICE_JOURNEY_15',
    'SERVICE_JOURNEY_12',
    'BOOKING_4',
    'RULE_NO_INTERCHANGE_POSSIBLE',
  ]) {
    const files = FAULTS[code];
    expect(await counts({ ...files, [LINE]: prefixed(journeysFirst(files[LINE])) })).toEqual(await counts(files));
  }
});

test.each([
  ['0 for false', swap('<ForAlighting>false', '<ForAlighting>0'), 'JOURNEY_PATTERN_NO_ALIGHTING_ALLOWED_AT_FIRST_STOP'],
  ['space around a mode', swap('>bus<', '> bus <'), 'TRANSPORT_MODE_ON_LINE'],
  [
    '24:00:00',
    swap('00:05:00</ArrivalTime><ArrivalDayOffset>1', '24:00:00</ArrivalTime><ArrivalDayOffset>0'),
    'TIMETABLED_PASSING_TIME_NON_INCREASING_TIME',
  ],
  ['microseconds', swap('23:40:00', '23:40:00.000000'), 'TIMETABLED_PASSING_TIME_INCOMPLETE_TIME'],
  ['a § in a name', swap('Town', '§'), 'SYSTEM_ERROR'],
])('%s is a fault to Entur alone', async (_, edit, code) => {
  expect([await counts(line(edit)), await counts(line(edit), { profile: 'nordic' })]).toEqual([{ [code]: 1 }, {}]);
});

const PERIOD = swap('<Date>2026-02-01</Date>', '<OperatingPeriodRef ref="TST:OperatingPeriod:1" version="1"/>');
const everyDay = swap(
  '<DayType id="TST:DayType:1" version="1"/>',
  '<DayType id="TST:DayType:1" version="1"><properties><PropertyOfDay><DaysOfWeek>Everyday</DaysOfWeek></PropertyOfDay></properties></DayType>',
);

test.each([
  [{ [SHARED]: CLEAN[SHARED] }, 'no line file'],
  [{ [LINE]: CLEAN[LINE] }, 'no shared file'],
  [line(drop('frames')), 'no ServiceFrame'],
  [flexible(swap('>fixed<', '>mixedFlexible<')), 'not mixedFlexible'],
  [FAULTS.STOP_OUTSIDE_PATTERN, "not in its journey's pattern"],
  [line(drop('StopPointInJourneyPatternRef')), 'refers to no stop'],
  [shared(PERIOD), 'has no properties'],
  [shared(PERIOD, everyDay, drop('ToDate', 'OperatingPeriod')), 'needs a start and an end'],
  [interchange(swap('<FromJourneyRef ref="TST:', '$&Dated')), 'Name its ServiceJourney'],
  [interchange(swap('<FromPointRef', '<MaximumWaitTime>P5M</MaximumWaitTime>$&')), 'years or months'],
])('SYSTEM_ERROR gives the cause that Entur does not (%#)', async (files, cause) => {
  const { findings } = await ruleReport(files);
  expect(findings.filter(({ code }) => code === 'SYSTEM_ERROR').map(({ message }) => message)).toEqual([
    expect.stringContaining(cause),
  ]);
});

test("an interchange's dates are Entur's: a period's last midnight is left out, and an exclusion adds its date", async () => {
  const withCalendar = (...edits) => ({ ...interchange(), [SHARED]: shared(...edits)[SHARED] });
  const [oneDay, excluded] = [
    withCalendar(PERIOD, everyDay),
    withCalendar(put('<isAvailable>0</isAvailable>', 'DayTypeAssignment')),
  ];
  const under = async (profile) => [await counts(oneDay, { profile }), await counts(excluded, { profile })];
  expect(await under('entur')).toEqual([{ RULE_NO_INTERCHANGE_POSSIBLE: 1 }, {}]);
  expect(await under('nordic')).toEqual([{}, { RULE_NO_INTERCHANGE_POSSIBLE: 1 }]);
});

test('journeys meet however long before that a period began', async () => {
  const always = shared(
    PERIOD,
    everyDay,
    swap(/(<OperatingPeriod .*?)2026-02-01(.*?)2026-02-01/, '$10001-01-01$29999-12-31'),
  );
  const dated = interchange(
    swap('<dayTypes><DayTypeRef ref="TST:DayType:1"/></dayTypes>', ''),
    put(
      '<DatedServiceJourney id="TST:DatedServiceJourney:9" version="1"><ServiceJourneyRef ref="TST:ServiceJourney:1" version="1"/><OperatingDayRef ref="TST:OperatingDay:1"/></DatedServiceJourney>',
      'vehicleJourneys',
    ),
  );
  expect(await counts({ ...dated, [SHARED]: always[SHARED] })).toEqual({});
  expect(await counts(dated)).toEqual({ RULE_SERVICE_JOURNEYS_HAS_TOO_LONG_WAITING_TIME_WARNING: 1 });
});

test('fractions of a second count, and so does a wait that is written with years and months of nought', async () => {
  const fractions = swap(/23:50:00(.*)23:55:00/, '23:50:00.9$123:50:00.1');
  expect(await counts(line(fractions))).toHaveProperty('TIMETABLED_PASSING_TIME_INCONSISTENT_TIME');
  const wait = interchange(swap('<FromPointRef', '<MaximumWaitTime>P0Y0M0DT3H</MaximumWaitTime>$&'));
  expect(await counts(wait, { profile: 'nordic' })).toEqual({ INTERCHANGE_3: 1 });
});

test('a stop that one line file makes an area is none in the next', async () => {
  const assignment =
    '<FlexibleStopAssignment><ScheduledStopPointRef ref="TST:ScheduledStopPoint:B"/></FlexibleStopAssignment>';
  const first = put(`<stopAssignments>${assignment}</stopAssignments>`, 'ServiceFrame')(CLEAN[LINE]);
  const { findings } = await ruleReport({ ...CLEAN, 'TST_0.xml': first });
  const files = findings.filter(({ code }) => code.endsWith('INCOMPLETE_TIME')).map(({ file }) => file);
  expect(new Set(files)).toEqual(new Set(['TST_0.xml']));
});

test('a feeder may be in a later file, and a wait may go past midnight', async () => {
  const feeder = CLEAN[LINE]
    .replace(/(TST:(?:Line|\w*Route|\w*Journey\w*|Timetabled\w+):)/g, '$1B')
    .replace('Town', 'Other');
  const files = interchange(
    swap('<FromJourneyRef ref="TST:ServiceJourney:2" version="1"', '<FromJourneyRef ref="TST:ServiceJourney:B1"'),
  );
  expect(await counts({ ...files, 'TST_2.xml': feeder })).toEqual({});
  const nextDay = put(
    '<DayTypeAssignment><Date>2026-02-02</Date><DayTypeRef ref="TST:DayType:1" version="1"/></DayTypeAssignment>',
    'dayTypeAssignments',
  );
  const { findings } = await ruleReport({ ...FAULTS.RULE_NO_INTERCHANGE_POSSIBLE, [SHARED]: nextDay(CLEAN[SHARED]) });
  expect(findings.map(({ message }) => message)).toEqual(['The shortest wait is 1439 minutes.']);
});

test.each([
  ['0 0 0 1 1 1 1 0 0 0', undefined],
  ['0 0 0 1 0 1 0 2 1 1 0 0', undefined],
  ['0 0 0 1 1', 'has 5 numbers'],
  ['0 0 0 1 1 1 1 0', 'does not end where it starts'],
  ['0 0 0 1 0 1 0 0', 'fewer than three corners'],
  ['0 0 0 NaN 1 1 0 0', 'not finite'],
  ['0 0 0 2 0 1 1 1 0 0', 'touches itself'],
  ['0 0 1 1 0 2 2 2 1 1 2 0 0 0', 'touches itself'],
])('the outline %s', async (positions, fault) => {
  const { findings } = await ruleReport(area(positions), { profile: 'entur-flexible' });
  const messages = findings.filter(({ code }) => code === 'INVALID_FLEXIBLE_AREA').map(({ message }) => message);
  expect(messages).toEqual(fault ? [expect.stringContaining(fault)] : []);
});

test('a shared file sees only those before it under entur, and all of them under nordic', async () => {
  const other = CLEAN[SHARED].replace(
    /<frames>.*<\/frames>/s,
    '<frames><ResourceFrame><organisations><Operator id="TST:Operator:2" version="1"/></organisations></ResourceFrame></frames>',
  );
  const referring = shared(put('<OperatorRef ref="TST:Operator:2"/>', 'Network'));
  const [earlier, later] = [
    { ...referring, '_A.xml': other },
    { ...referring, '_Z.xml': other },
  ];
  expect((await ruleReport(later)).findings[0].message).toMatch(/points into _Z.xml/);
  expect(await counts(later, { profile: 'nordic' })).not.toHaveProperty('NETEX_ID_5');
  const { counts: found, notChecked } = await ruleReport(earlier);
  expect(found).not.toHaveProperty('NETEX_ID_5');
  expect(notChecked.map(({ what }) => what)).toContain('The order of shared files');
});

test('repeats are found in lists of any length, though only one item is in memory at a time', async () => {
  const routes = Array.from({ length: 300 }, (_, index) => `<Route id="TST:Route:X${index}" version="1"/>`).join('');
  expect(await counts(line(put(routes, 'routes'), double('Line')))).toMatchObject({
    ROUTE_7: 300,
    ROUTE_2: 300,
    LINE_1: 1,
  });
});

test('the report says that interchanges were not compared if a file cannot be read', async () => {
  const reasons = async (files) =>
    (await ruleReport(await zipOf({ ...files, 'TST_2.xml': '<a' }))).notChecked.map(({ why }) => why).join();
  expect(await reasons(interchange())).toContain('no interchange was compared');
  expect(await reasons(CLEAN)).not.toContain('interchange');
});

test('after an error in one file, the others are still checked', async () => {
  const report = await ruleReport(await zipOf({ ...line(drop('PublicCode')), [SHARED]: CLEAN[SHARED].slice(0, 900) }));
  expect(report.counts).toEqual({ XML_SCHEMA_ERROR: 1, LINE_3: 1 });
  expect(report.notChecked.map(({ what }) => what)).toContain('References between files');
});

test("finland lets a delivery have its own stops, and leaves out what is Norway's", async () => {
  const finland = (files) => counts(files, { profile: 'finland', registers: { stops: new Map() } });
  for (const code of ['NSR_CODESPACE', 'AUTHORITY_REF', 'PASSENGER_STOP_ASSIGNMENT_3', 'RULE_NO_INTERCHANGE_POSSIBLE'])
    expect(await finland(FAULTS[code])).not.toHaveProperty(code);
  expect(await finland(CLEAN)).toEqual({});
  expect(await finland(FAULTS.TIMETABLED_PASSING_TIME_NON_INCREASING_TIME)).toEqual({
    TIMETABLED_PASSING_TIME_NON_INCREASING_TIME: 1,
  });
});

test('under finland only the quays in the file at hand have positions, and the report says so', async () => {
  const [sites] = CLEAN[SHARED].match(/<SiteFrame.*<\/SiteFrame>/s);
  const apart = await ruleReport(FAULTS.HIGH_SPEED, { profile: 'finland' });
  expect(apart.counts).toEqual({});
  expect(apart.notChecked.map(({ why }) => why)).toContainEqual(expect.stringContaining('in the same file'));
  const together = { ...FAULTS.HIGH_SPEED, [LINE]: put(sites, 'frames')(FAULTS.HIGH_SPEED[LINE]) };
  expect(await counts(together, { profile: 'finland' })).toHaveProperty('HIGH_SPEED');
});
