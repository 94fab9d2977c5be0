// The profile general, on the ways in which other countries write NeTEx. Each case is a synthetic delivery with the
// findings that it must give, and with what the report must say was not checked.
import { describe, expect, test } from 'vitest';
import { kindsFor } from '../../../validation/memories/reference-kinds.js';
import { readSchemaSet } from '../../../validation/xsd/schema-set.js';
import { testWith, XSD } from '../../support/needs.js';
import { ruleReport } from './counts.js';
import { CLEAN, double, drop, put, swap } from './edits.js';
import { add, between, edited, framesValid, GENERAL_FAULTS, location, pastMidnight, SOUND } from './general-faults.js';

const reportOn = (files, stops) => ruleReport(files, { profile: 'general', registers: { stops } });
const ALWAYS_UNCHECKED = /^(A national profile's own rules|The schema version asked for)$/;

const cases = (rows) =>
  test.each(rows.map(([name, edits, found = {}, gaps = []]) => ({ name, edits, found, gaps })))(
    '$name',
    async ({ edits, found, gaps }) => {
      const report = await reportOn(edited(...edits));
      const unchecked = report.notChecked.map(({ what }) => what).filter((what) => !ALWAYS_UNCHECKED.test(what));
      expect([report.counts, unchecked]).toEqual([found, gaps]);
    },
  );

test.each(Object.keys(GENERAL_FAULTS))('the fault of %s raises that rule alone', async (code) => {
  expect((await reportOn(GENERAL_FAULTS[code])).counts).toEqual({ [code]: 1 });
});

const OUTSIDE = 'References to outside registers';
const UNPLACED = 'Speeds at some stops';
const NOT_FOUND = { REFERENCE_NOT_FOUND: 1 };
const IN_DOUBT = { REFERENCE_IN_DOUBT: 1 };
const operator = (rest) => swap('ref="tst:operator"/>', rest);

describe('references', () => {
  const declared = swap('<members>', '<codespaces><Codespace id="x"><Xmlns>reg</Xmlns></Codespace></codespaces>$&');
  const noStops = swap(/<Quay .*<\/StopPlace>/s, '');
  const interchange = (ref) =>
    add(`<ServiceJourneyInterchange><ToJourneyRef ref="${ref}"/></ServiceJourneyInterchange>`);
  cases([
    ['a sound delivery', []],
    ['an id without a codespace', [operator('ref="nope"/>')], NOT_FOUND],
    ['a codespace that nothing declares', [operator('ref="reg:Operator:1"/>')], NOT_FOUND],
    ['a codespace that is declared', [declared, operator('ref="reg:Operator:1"/>')], IN_DOUBT],
    ['operators from a register', [drop('Operator'), operator('ref="noc:ABCD"/>')], {}, [OUTSIDE]],
    [
      "a Dutch authority from the country's list",
      [put('<OrganisationRef ref="NL:DOVA:Authority:A"/>', 'Line')],
      {},
      [OUTSIDE],
    ],
    ['versionRef', [drop('Operator'), operator('ref="tst:operator" versionRef="1"/>')], {}, [OUTSIDE]],
    [
      'a French version in the text',
      [drop('Operator'), operator('ref="tst:o">version="any"</OperatorRef>')],
      {},
      [OUTSIDE],
    ],
    [
      'versionRef on a day type, when the others are there',
      [swap('ref="tst:days"', 'ref="tst:x" versionRef="1"')],
      NOT_FOUND,
      ['The dates of some journeys'],
    ],
    [
      'a frame of changes',
      [swap('id="tst:frame"', '$& modification="delta"'), put('<LineRef ref="tst:x"/>', 'ServiceJourney')],
      IN_DOUBT,
    ],
    [
      "a profile's values",
      [put('<TypeOfLineRef ref="tst:TypeOfLine:1"/><CountryRef ref="fr"/>', 'Line')],
      {},
      [OUTSIDE],
    ],
    ['stops from a register', [noStops], {}, [OUTSIDE, UNPLACED]],
    [
      'one quay that is missing',
      [swap('<QuayRef ref="tst:quayA"/></P', '<QuayRef ref="tst:quayX"/><StopPlaceRef ref="tst:placeA"/></P')],
      NOT_FOUND,
    ],
    [
      "a register's quay with the id of its stop point",
      [noStops, swap('tst:quayA', 'tst:pointA')],
      {},
      [OUTSIDE, UNPLACED],
    ],
    ["an interchange with another publisher's journey", [interchange('other:1')], {}, [OUTSIDE]],
    ['an interchange with a journey of its own that is missing', [interchange('tst:gone')], NOT_FOUND],
    [
      'a group that lists more lines',
      [add('<GroupOfLines><members><LineRef ref="tst:9"/></members></GroupOfLines>')],
      IN_DOUBT,
    ],
    ['a reference in an attribute', [swap('id="tst:line"', '$& responsibilitySetRef="tst:set"')], IN_DOUBT],
    ['a subtype', [swap(/(<\/?)ScheduledStopPoint\b/g, '$1FareScheduledStopPoint')]],
    [
      'a supertype',
      [
        swap('<JourneyPatternRef', '<ServiceJourneyPatternRef'),
        swap(/(<\/?)ServiceJourneyPattern\b/g, '$1JourneyPattern'),
      ],
    ],
    ['an authority for an operator', [swap(/(<\/?)Operator\b/g, '$1Authority')], { REFERENCE_TO_WRONG_TYPE: 1 }],
    ['a version, where the object has any', [operator('ref="tst:operator" version="3"/>')]],
    [
      'a request and extensions',
      [
        swap('<dataObjects>', '<PublicationRequest><LineRef ref="tst:9"/></PublicationRequest>$&'),
        put('<Extensions><LineRef ref="tst:9"/></Extensions>', 'Line'),
      ],
    ],
    [
      'a file in another namespace',
      [swap(/netex(".*<Operator )/s, 'netex/$1')],
      { NOT_A_DELIVERY: 1 },
      [
        'The rest of unreadable files',
        'References between files',
        'The dates of some journeys',
        'The stops of some journeys',
      ],
    ],
    [
      'a file that cannot be read',
      [swap('<Operator ', '<Operator <')],
      { XML_SCHEMA_ERROR: 1 },
      [
        'The rest of unreadable files',
        'References between files',
        'The dates of some journeys',
        'The stops of some journeys',
      ],
    ],
  ]);

  test('those to a register are counted, and a register that is given decides', async () => {
    const { notChecked } = await reportOn(edited(noStops));
    expect(notChecked.find(({ what }) => what === OUTSIDE).why).toMatch(/3 objects .*: 3 like tst:quayA/);
    const stops = new Map([
      ['tst:quayA', { latitude: 40, longitude: 2 }],
      ['tst:quayB', { latitude: 48, longitude: 2 }],
    ]);
    expect((await reportOn(edited(noStops), stops)).counts).toEqual({ ...NOT_FOUND, IMPOSSIBLE_SPEED: 1 });
  });

  testWith('xsd')('each may name all that the official schema lets stand in for it', async () => {
    const { components } = await readSchemaSet(`${XSD}/xsd/NeTEx_publication.xsd`);
    const nameIn = (key) => key.slice(key.indexOf(':') + 1);
    const pairs = [];
    for (const key of components.keys()) {
      const kind = nameIn(key).replace(/Ref$/, '');
      const object = components.get(key.replace(/Ref$/, ''));
      if (!/^element .*Ref$/.test(key) || !object || object.attributes.abstract === 'true') continue;
      for (let head = key; components.has(head); head = `element ${components.get(head).attributes.substitutionGroup}`)
        if (kindsFor(nameIn(head))) pairs.push([nameIn(head), kind]);
    }
    expect(pairs.length).toBeGreaterThan(80);
    expect(pairs.filter(([reference, kind]) => !kindsFor(reference).test(kind))).toEqual([]);
  });
});

describe('deleted objects', () => {
  const DELETE = 'modification="delete"';
  const marked = (id, mark = DELETE) => swap(`id="tst:${id}"`, `$& ${mark}`);
  const inVersion = (version) => swap('id="tst:operator" version="any"', `id="tst:operator" version="${version}"`);
  const deletion = (version) =>
    add(`<Operator id="tst:operator" version="${version}" ${DELETE}><Name>X</Name></Operator>`);
  const frame = (members) => put(`<GeneralFrame ${DELETE}><members>${members}</members></GeneralFrame>`, 'dataObjects');
  cases([
    ['a reference to one', [marked('operator')], NOT_FOUND],
    ['the same with blanks', [marked('operator', 'modification=" delete "')], NOT_FOUND],
    ['one that is only inactive', [marked('operator', 'status="inactive"')]],
    ['one in a deleted frame', [drop('Operator'), frame('<Operator id="tst:operator"/>')], NOT_FOUND],
    [
      'a quay in a deleted stop place',
      [
        add(`<StopPlace id="reg:place" ${DELETE}><quays><Quay id="reg:quay"/></quays></StopPlace>`),
        put('<QuayRef ref="reg:quay"/>', 'Line'),
      ],
      NOT_FOUND,
    ],
    [
      'one that a group still lists',
      [add(`<Line id="tst:9" ${DELETE}/><GroupOfLines><members><LineRef ref="tst:9"/></members></GroupOfLines>`)],
      IN_DOUBT,
    ],
    ['one that refers to nothing', [add(`<Line id="tst:9" ${DELETE}><OperatorRef ref="tst:gone"/></Line>`)]],
    ['a reference that is itself deleted', [put(`<OperatorRef ref="tst:gone" ${DELETE}/>`, 'ServiceJourney')]],
    [
      'faults in a deleted frame',
      [frame(`<ServiceJourney id="tst:9"/><Quay id="tst:q"><Centroid>${location(480)}</Centroid></Quay>`)],
    ],
    [
      'a fault after a deleted object within another',
      [
        add(`<Line id="tst:9" ${DELETE}><Notice id="tst:n" ${DELETE}/><OperatorRef ref="tst:x"/></Line>`),
        drop('Operator'),
      ],
      NOT_FOUND,
    ],
    ['another type with the same id', [add(`<Notice id="tst:operator" ${DELETE}/>`)]],
    ['an earlier version that is deleted', [inVersion(10), deletion(9)]],
    [
      'a reference that names that version',
      [inVersion(10), deletion(9), operator('ref="tst:operator" version="9"/>')],
      NOT_FOUND,
    ],
    ['a later version that is deleted', [inVersion(9), deletion(10)], IN_DOUBT],
    ['one version that is both deleted and defined', [deletion('any')], IN_DOUBT],
    ['a deleted assignment, which gave the only dates', [marked('assignment')], { JOURNEY_WITHOUT_DATE: 1 }],
  ]);

  test('the finding says that the object is deleted', async () => {
    expect((await reportOn(edited(marked('operator')))).findings[0].message).toBe(
      'OperatorRef to tst:operator finds an object that the delivery deletes.',
    );
  });
});

describe('ids', () => {
  const place = (content, version = 'any') =>
    add(`<StopPlace id="tst:placeA" version="${version}">${content}</StopPlace>`);
  cases([
    ['an object that is repeated', [double('ServiceJourney')]],
    [
      'a repeat with fewer details and other quays',
      [place(`<Centroid>${location('48.7000')}</Centroid><quays><Quay id="tst:q"/></quays>`)],
    ],
    ['a repeat at another position', [place(`<Centroid>${location(48.701)}</Centroid>`)], { AMBIGUOUS_ID: 1 }],
    ['another version', [place('<Name>Old</Name>', '1')]],
    ['one id for a quay and a stop point, as in Switzerland', [swap(/tst:pointA/g, 'tst:quayA')]],
    [
      'one id for all the stops of a pattern, as in Ireland',
      [swap(/ref="tst:at."/g, 'ref="tst:pattern"'), swap(/id="tst:at."/g, 'id="tst:pattern"')],
    ],
    [
      'a repeat that lists its day types in another order',
      [
        double('ServiceJourney'),
        swap(
          /<dayTypes>(.*)<\/dayTypes>/s,
          '<dayTypes><DayTypeRef ref="tst:d"/>$1<DayTypeRef ref="tst:d"/></dayTypes>',
        ),
        add('<DayType id="tst:d"/>'),
      ],
    ],
    ['two journeys with other times', [double('ServiceJourney'), swap('08:30:00', '08:31:00')], { AMBIGUOUS_ID: 1 }],
  ]);

  test('the finding names the other definition, and what differs', async () => {
    expect((await reportOn(GENERAL_FAULTS.AMBIGUOUS_ID)).findings[0]).toMatchObject({
      file: '2-network.xml',
      message: 'The Operator tst:operator is also in 1-journeys.xml, line 5, where its Name differs.',
    });
  });
});

describe('dates', () => {
  const NO_DATE = { JOURNEY_WITHOUT_DATE: 1 };
  const on = (days) =>
    put(`<properties><PropertyOfDay><DaysOfWeek>${days}</DaysOfWeek></PropertyOfDay></properties>`, 'DayType');
  const plainPeriod = (from, to) =>
    swap(/<UicOperatingPeriod .*/, `<OperatingPeriod id="tst:period">${between(from, to)}</OperatingPeriod>`);
  const condition = (rest) =>
    `<AvailabilityCondition id="tst:when">${between('2026-02-07', '2026-02-08')}${rest}</AvailabilityCondition>`;
  const byCondition = (bits) => [
    swap(
      /<dayTypes>.*<\/dayTypes>/,
      '<validityConditions><AvailabilityConditionRef ref="tst:when"/></validityConditions>',
    ),
    swap('<DayType ', `${condition(`<ValidDayBits>${bits}</ValidDayBits>`)}$&`),
  ];
  const except = (dayType, more = '') =>
    add(
      `<DayTypeAssignment><Date>2026-02-02</Date><DayTypeRef ref="${dayType}"/>${more}<isAvailable>false</isAvailable></DayTypeAssignment>`,
    );
  const oneDay = swap('1111100', '1000000');
  const property = (xml) => `<properties><PropertyOfDay>${xml}</PropertyOfDay></properties>`;
  const exceptAllWeek = (content, attributes = '') => [
    put('<DayTypeRef ref="tst:not"/>', 'dayTypes'),
    add(`<DayType id="tst:not">${content}</DayType><DayTypeAssignment ${attributes}>
      <OperatingPeriodRef ref="tst:period"/><DayTypeRef ref="tst:not"/><isAvailable>false</isAvailable></DayTypeAssignment>`),
  ];
  const UNKNOWN = ['The dates of some journeys'];
  const year = framesValid('2026-01-01', '2026-12-31');
  cases([
    ['no day type', [drop('dayTypes')], NO_DATE],
    ["no day type, whatever the frame's validity", [drop('dayTypes'), year], NO_DATE],
    ['a day type that nothing assigns', [drop('DayTypeAssignment'), year], NO_DATE],
    ['bits without a last date', [drop('ToDate')]],
    ['a period that has one of its days of the week', [on('Saturday'), plainPeriod('2026-02-02', '2026-02-07')]],
    ['a period that has none of them', [on('Weekend'), plainPeriod('2026-02-02', '2026-02-06')], NO_DATE],
    ['a period until the year 9999', [on('Sunday'), plainPeriod('2026-02-02', '9999-12-31')]],
    [
      'a period that ends before it starts',
      [plainPeriod('2026-02-02', '2026-02-01')],
      { ...NO_DATE, OPERATING_PERIOD_1: 1 },
    ],
    ['the only date is taken away', [oneDay, except('tst:days')], NO_DATE],
    [
      'the only date is taken away for some hours',
      [oneDay, except('tst:days', '<TimebandRef ref="tst:t"/>'), add('<Timeband id="tst:t"/>')],
    ],
    [
      'a French day type of exceptions',
      [oneDay, put('<DayTypeRef ref="tst:not"/>', 'dayTypes'), add('<DayType id="tst:not"/>'), except('tst:not')],
      NO_DATE,
    ],
    ['a period that is taken away', exceptAllWeek(property('<HolidayTypes>AnyDay</HolidayTypes>')), NO_DATE],
    [
      'a date that is added within it',
      [
        ...exceptAllWeek(''),
        add('<DayTypeAssignment><Date>2026-02-03</Date><DayTypeRef ref="tst:days"/></DayTypeAssignment>'),
      ],
      { JOURNEY_DATES_IN_DOUBT: 1 },
    ],
    ["only a period's holidays are", exceptAllWeek(property('<HolidayTypes>NationalHoliday</HolidayTypes>'))],
    ['only one day of its year is', exceptAllWeek(property('<DayOfYear>--12-25</DayOfYear>'))],
    ['an exception that is deleted', exceptAllWeek('', 'modification="delete"')],
    [
      'Sundays and holidays, in a period without a Sunday',
      [
        put(property('<DaysOfWeek>Sunday</DaysOfWeek><HolidayTypes>NationalHoliday</HolidayTypes>'), 'DayType'),
        plainPeriod('2026-02-02', '2026-02-06'),
      ],
    ],
    [
      'a day type whose last version has no date',
      [
        plainPeriod('2026-02-02', '2026-02-06'),
        swap(
          '</DayType>',
          `$&<DayType id="tst:days" version="2">${property('<DaysOfWeek>Sunday</DaysOfWeek>')}</DayType>`,
        ),
      ],
      {},
      UNKNOWN,
    ],
    [
      'a period whose last version has none',
      [swap(/<UicOperatingPeriod .*/, (xml) => xml + xml.replace('any', '2').replace('1111100', '0000000'))],
      {},
      UNKNOWN,
    ],
    [
      'a condition that names the journey',
      [drop('dayTypes'), add(condition('<ConditionedObjectRef ref="tst:journey"/>'))],
      {},
      UNKNOWN,
    ],
    [
      'days of the week beside a calendar with dates',
      [
        swap(/<DayType .*<\/DayTypeAssignment>/s, ''),
        put(
          `<ServiceCalendarFrame><ServiceCalendar><FromDate>2026-01-01</FromDate></ServiceCalendar><dayTypes>
          <DayType id="tst:days">${property('<DaysOfWeek>Monday</DaysOfWeek>')}</DayType></dayTypes></ServiceCalendarFrame>`,
          'dataObjects',
        ),
      ],
    ],
    [
      'a dated journey with times of its own and no day',
      [drop('dayTypes'), swap(/(<\/?)ServiceJourney\b/g, '$1DatedServiceJourney')],
      NO_DATE,
    ],
    ['a Swiss or Dutch condition', byCondition('01')],
    ['such a condition without a day', byCondition('00'), NO_DATE],
    [
      'a condition that misses the days of the day type',
      [put(`<validityConditions>${condition('')}</validityConditions>`, 'ServiceJourney')],
      NO_DATE,
    ],
    ['British days of the week in a frame with a validity', [drop('DayTypeAssignment'), on('Weekdays'), year]],
    ['the same without any validity', [drop('DayTypeAssignment'), on('Weekdays')], NO_DATE],
    [
      'the same among day types that are assigned',
      [
        swap('ref="tst:days"/></DayTypeA', 'ref="tst:d"/></DayTypeA'),
        on('Weekdays'),
        add('<DayType id="tst:d"/>'),
        year,
      ],
      { JOURNEY_DATES_IN_DOUBT: 1 },
    ],
    [
      "a frame's condition with bits",
      [
        drop('dayTypes'),
        swap('<members>', `<validityConditions>${condition('<ValidDayBits>11</ValidDayBits>')}</validityConditions>$&`),
      ],
    ],
    ['a period as a day type, as on the railways', [swap('ref="tst:days"', 'ref="tst:period"')]],
    [
      'a dated journey in a later file',
      [
        drop('dayTypes'),
        swap(
          '<DayType ',
          '<OperatingDay id="tst:day"/><DatedServiceJourney><ServiceJourneyRef ref="tst:journey"/><OperatingDayRef ref="tst:day"/></DatedServiceJourney>$&',
        ),
      ],
    ],
    [
      'day types in another dataset',
      [swap(/<DayType .*<\/DayTypeAssignment>/s, ''), swap('ref="tst:days"', '$& versionRef="1"')],
      {},
      [OUTSIDE, 'The dates of some journeys'],
    ],
    ['a journey that is deleted', [drop('dayTypes'), swap('id="tst:journey"', '$& modification="delete"')]],
    ['a journey that is inactive', [drop('dayTypes'), swap('id="tst:journey"', '$& status="inactive"')]],
  ]);
});

describe('times', () => {
  const BACKWARDS = { TIMETABLED_PASSING_TIME_NON_INCREASING_TIME: 1 };
  const MISCOUNTED = { SERVICE_JOURNEY_15: 1 };
  const TOO_FAST = { IMPOSSIBLE_SPEED: 1 };
  const UNTIMED = { JOURNEY_WITHOUT_TIMES: 1 };
  const unnamed = swap(/<StopPointInJourneyPatternRef [^>]*>/g, '');
  const withoutB = swap(/.*08:10:00.*/, '');
  const timingPoint = [
    swap('order="3"', 'order="4"'),
    put(
      '<TimingPointInJourneyPattern id="tst:atT" order="3"><TimingPointRef ref="tst:T"/></TimingPointInJourneyPattern>',
      'pointsInSequence',
    ),
    add('<TimingPoint id="tst:T"/>'),
  ];
  const call = ([stop, time], order) =>
    `<Call order="${order}"><ScheduledStopPointRef ref="tst:point${stop}"/><Arrival><Time>${time}</Time></Arrival><Departure><Time>${time}</Time></Departure></Call>`;
  const calls = (times) =>
    swap(/<passingTimes>.*<\/passingTimes>/s, `<calls>${Object.entries(times).map(call).reverse().join('')}</calls>`);
  const link = ([from, to]) =>
    `<TimingLink id="tst:${from}${to}"><FromPointRef ref="tst:point${from}"/><ToPointRef ref="tst:point${to}"/></TimingLink>`;
  const runTime = ([ends, time]) =>
    `<JourneyRunTime><TimingLinkRef ref="tst:${ends}"/><RunTime>${time}</RunTime></JourneyRunTime>`;
  const runTimes = (times) => `<runTimes>${Object.entries(times).map(runTime).join('')}</runTimes>`;
  const departing = [
    swap(/<passingTimes>.*<\/passingTimes>/s, '<DepartureTime>08:00:00</DepartureTime>'),
    add(['AB', 'BC', 'AC'].map(link).join('')),
  ];
  const byType = (times) => [
    ...departing,
    put('<TimeDemandTypeRef ref="tst:type"/>', 'ServiceJourney'),
    swap('<DayType ', `<TimeDemandType id="tst:type">${runTimes(times)}</TimeDemandType>$&`),
  ];
  const windowAtB = (opens, closes) =>
    swap(
      /<ArrivalTime>08:10.*<\/DepartureTime>/,
      `<LatestArrivalTime>${closes}:00</LatestArrivalTime><EarliestDepartureTime>${opens}:00</EarliestDepartureTime>`,
    );
  /** The pattern as version 2, and then a version 1 that does not have the stop B. */
  const twoPatterns = swap(
    /<ServiceJourneyPattern .*<\/ServiceJourneyPattern>/s,
    (xml) => xml.replace('any', '2') + xml.replace('any', '1').replace(/.*tst:atB.*/, ''),
  );
  const inLondon = swap('<Name>C</Name>', '$&<Locale><TimeZone>Europe/London</TimeZone></Locale>');
  const noZone = drop('FrameDefaults');
  const noPositions = swap(/<Centroid>.*?<\/Centroid>/g, '');
  /** Makes the line a railway, and moves the stops A, B and C. */
  const through = (...points) => [
    swap('>bus<', '>rail<'),
    ...points.map(([latitude, longitude], index) =>
      swap(
        new RegExp(`2\\.35(</Longitude><Latitude>)48\\.${7 + index}0`, 'g'),
        (_, tags) => longitude + tags + latitude,
      ),
    ),
  ];
  const toKent = through([50.64, 3.08], [50.29, 2.78], [51.44, 0.32]);
  const ACROSS = 'Times across time zones';
  const DOUBTFUL = { TIME_ORDER_IN_DOUBT: 1 };
  cases([
    [
      'local times, where only the positions tell of a border',
      [noZone, ...toKent, swap('08:30', '07:55')],
      {},
      [ACROSS],
    ],
    ['backwards by more than that border explains', [noZone, ...toKent, swap('08:30', '07:11')], BACKWARDS, [ACROSS]],
    ['backwards before the border', [noZone, ...toKent, swap('08:10', '07:59')], BACKWARDS, [ACROSS]],
    ['a short hop in local times is not too fast', [noZone, ...toKent, swap('08:30', '08:13')], {}, [ACROSS]],
    ["a stop abroad, in a frame with the home's zone", [...toKent, swap('08:30', '07:55')], DOUBTFUL, [ACROSS]],
    [
      'backwards so near a border that the map cannot tell',
      [noZone, ...through([66.39, 23.67], [66.38, 23.68], [66.37, 23.67]), swap('08:30', '08:11')],
      DOUBTFUL,
      [ACROSS],
    ],
    ['backwards where the positions are in one zone', [noZone, swap('08:30', '07:55')], BACKWARDS],
    ['backwards with a zone and no positions', [noPositions, swap('08:30', '07:55')], BACKWARDS, [UNPLACED]],
    ['backwards with neither', [noZone, noPositions, swap('08:30', '07:55')], DOUBTFUL, [UNPLACED]],
    ['midnight with neither', [noZone, noPositions, ...pastMidnight], BACKWARDS, [UNPLACED]],
    ['a window in local times', [inLondon, windowAtB('08:40', '09:00')], {}, [ACROSS]],
    [
      'a departure before its arrival, on a journey across a border',
      [inLondon, swap('08:12:00', '08:09:00')],
      { TIMETABLED_PASSING_TIME_INCONSISTENT_TIME: 1 },
      [ACROSS],
    ],
    [
      'zones that differ only in the summer',
      [inLondon, swap('Europe/London', 'Africa/Tunis'), swap('08:30', '07:30')],
      DOUBTFUL,
      [ACROSS],
    ],
    ['backwards', [swap('08:30:00', '08:11:00')], BACKWARDS],
    [
      'a departure before its arrival',
      [swap('08:12:00', '08:09:00')],
      { TIMETABLED_PASSING_TIME_INCONSISTENT_TIME: 1 },
    ],
    ['midnight without any day offset', pastMidnight, BACKWARDS],
    ['midnight with day offsets', [...pastMidnight, swap(/>00:..:00<\/(\w+)Time>/g, '$&<$1DayOffset>1</$1DayOffset>')]],
    [
      'backwards past a stop without a time',
      [swap(/<ArrivalTime>08:10.*<\/DepartureTime>/, ''), swap('08:30', '07:30')],
      { ...BACKWARDS, SERVICE_JOURNEY_4: 1 },
    ],
    ['no time at the last stop', [swap(/<ArrivalTime>08:30:00<\/ArrivalTime>/, '')], UNTIMED],
    [
      'only a departure at the last stop',
      [swap(/Arrival(Time>08:30:00<\/)Arrival/, 'Departure$1Departure')],
      { SERVICE_JOURNEY_6: 1 },
    ],
    [
      'only an arrival at the first',
      [swap(/Departure(Time>08:00:00<\/)Departure/, 'Arrival$1Arrival')],
      { SERVICE_JOURNEY_5: 1 },
    ],
    ['a window that overlaps the times around it', [windowAtB('07:00', '09:00')]],
    ['a window that has closed', [windowAtB('07:00', '07:30')], BACKWARDS],
    ['a window that opens too late', [windowAtB('09:00', '10:00')], BACKWARDS],
    ['times that name their zones', [swap(/08:[01].:00/g, '$&+01:00'), swap('08:30:00', '07:30:00Z')]],
    ['backwards by their zones', [swap(/08:[01].:00/g, '$&Z'), swap('08:30:00', '08:30:00+01:00')], BACKWARDS],
    [
      'a clock that changes during a stop',
      [swap(/08:[01]0:00/g, '$&+02:00'), swap('08:12:00', '07:12:00+01:00'), swap('08:30:00', '07:30:00+01:00')],
    ],
    ['the highest version of a pattern', [twoPatterns]],
    [
      'the version that a versionRef names',
      [twoPatterns, swap('ref="tst:pattern"', '$& versionRef="1"')],
      { STOP_OUTSIDE_PATTERN: 1 },
    ],
    [
      'times that only a dated journey has',
      [
        swap(
          /(<passingTimes>.*<\/passingTimes>)<\/ServiceJourney>/s,
          `</ServiceJourney><OperatingDay id="tst:day"/><DatedServiceJourney>
          $1<ServiceJourneyRef ref="tst:journey"/><OperatingDayRef ref="tst:day"/></DatedServiceJourney>`,
        ),
      ],
      {},
      ['The stops of some journeys'],
    ],
    ['local times across a border', [inLondon, swap('08:30', '07:30')], {}, ['Times across time zones']],
    ['zones that have the same time', [inLondon, swap('London', 'Berlin'), swap('08:30', '07:30')], BACKWARDS],
    ['a stop that is left out', [withoutB], MISCOUNTED],
    ['a stop that is only passed', [withoutB, swap('ref="tst:pointB"/>', '$&<StopUse>passthrough</StopUse>')]],
    ['a stop with two passing times', [double('TimetabledPassingTime')], MISCOUNTED],
    [
      "another pattern's stop",
      [swap('ref="tst:atB"', 'ref="tst:atX"'), add('<StopPointInJourneyPattern id="tst:atX"/>')],
      { STOP_OUTSIDE_PATTERN: 1 },
    ],
    ['French times that name no stop', [unnamed]],
    ['too few of those', [unnamed, withoutB], MISCOUNTED],
    ['those too fast', [unnamed, swap('08:10:00', '08:00:00')], TOO_FAST],
    ['a timing point without a time', timingPoint],
    [
      'a timing point with one',
      [
        ...timingPoint,
        put(
          '<TimetabledPassingTime><TimingPointInJourneyPatternRef ref="tst:atT"/><DepartureTime>08:40:00</DepartureTime></TimetabledPassingTime>',
          'passingTimes',
        ),
      ],
      BACKWARDS,
    ],
    ['calls', [calls({ A: '08:00:00', B: '08:10:00', C: '08:20:00' }), drop('JourneyPatternRef')]],
    ['calls that run backwards', [calls({ A: '08:00:00', B: '08:10:00', C: '08:05:00' })], BACKWARDS],
    [
      "calls against their pattern's direction",
      [calls({ C: '08:00:00', B: '08:10:00', A: '08:20:00' })],
      { STOP_OUTSIDE_PATTERN: 1 },
    ],
    ['calls too fast', [calls({ A: '08:00:00', C: '08:02:00' })], TOO_FAST],
    ['a single call', [calls({ A: '08:00:00' })], UNTIMED],
    ['run times of a TimeDemandType', byType({ AB: 'PT10M', BC: 'PT10M' })],
    ['one of them is missing', byType({ AB: 'PT10M' }), UNTIMED],
    ['one of them is too short', byType({ AB: 'PT10M', BC: 'PT30S' }), TOO_FAST],
    ['one of them is negative', byType({ AB: 'PT10M', BC: '-PT10M' }), BACKWARDS],
    ['one of them is zero, with a minus', byType({ AB: 'PT10M', BC: '-PT0S' }), TOO_FAST],
    ['one of them is a month long', byType({ AB: 'PT10M', BC: 'P1M' })],
    [
      "a journey's own is negative, and its type's is not",
      [...byType({ AB: 'PT10M', BC: 'PT10M' }), put(runTimes({ AB: '-PT1M' }), 'ServiceJourney')],
      BACKWARDS,
    ],
    ['one of them passes a stop', byType({ AC: 'PT20M' })],
    [
      "a journey's own outranks them",
      [...byType({ AB: 'PT10M', BC: 'PT10M' }), put(runTimes({ AB: 'PT1M' }), 'ServiceJourney')],
      TOO_FAST,
    ],
    ['run times in the pattern', [...departing, put(runTimes({ AB: 'PT10M', BC: 'PT10M' }), 'ServiceJourneyPattern')]],
    ['no times on demand', [drop('passingTimes'), put('<FlexibleServiceProperties/>', 'ServiceJourney')]],
    ['a train may go faster than a bus', [swap('08:10:00', '08:01:00'), swap('>bus<', '>rail<')]],
    ['whole minutes may be two minutes off', [swap('08:10:00', '08:02:00')]],
  ]);

  test('a negative run time is called that', async () => {
    const { findings } = await reportOn(edited(...byType({ AB: 'PT10M', BC: '-PT10M' })));
    expect(findings[0].message).toBe('The run time from tst:pointB to tst:pointC is negative.');
  });
});

describe('positions and names', () => {
  const IMPOSSIBLE = { IMPOSSIBLE_POSITION: 1 };
  const quayA = (numbers, system) =>
    swap(/<Longitude>.*?48.70<\/Latitude>/, `<gml:pos${system ? ` srsName="${system}"` : ''}>${numbers}</gml:pos>`);
  const LAMBERT = '652164 6844702';
  const inLambert = put('<DefaultLocationSystem>EPSG:2154</DefaultLocationSystem>', 'FrameDefaults');
  const nested = swap(
    /<GeneralFrame [^>]*>(\s*<FrameDefaults>.*<\/FrameDefaults>)(.*<\/GeneralFrame>)/s,
    '<CompositeFrame><frames><CompositeFrame>$1<frames><GeneralFrame>$2</frames></CompositeFrame></frames></CompositeFrame>',
  );
  cases([
    ['degrees with the latitude first', [quayA('48.70 2.35')]],
    ['degrees with the longitude first', [quayA('2.35 48.70', 'EPSG:4326')]],
    ['a projection', [quayA(LAMBERT, 'EPSG:2154')]],
    ["a projection by the frame's default", [quayA(LAMBERT), inLambert]],
    ['the same in frames within frames', [quayA(LAMBERT), inLambert, nested]],
    ['metres without a system', [quayA(LAMBERT)], IMPOSSIBLE],
    ['metres outside their projection', [quayA('652164 68447020', 'EPSG:2154')], IMPOSSIBLE],
    ['0 0 in a projection', [quayA('0 0', 'EPSG:28992')], IMPOSSIBLE],
    ['0 0 that was converted from a projection', [swap('48.70', '0.0058')], IMPOSSIBLE],
    ['a system that is not known', [quayA('524811 170666', 'UKOS')], {}, ['Positions in unknown systems']],
    [
      'latitude and longitude swapped',
      [swap(/2\.35(.*?)48\.70/, '48.70$12.35')],
      { ...IMPOSSIBLE, IMPOSSIBLE_SPEED: 1 },
      ['Times across time zones'],
    ],
    [
      'a line string',
      [add('<ServiceLink><gml:LineString><gml:posList>48 2 480 200</gml:posList></gml:LineString></ServiceLink>')],
      IMPOSSIBLE,
    ],
    ['a stop point with no name anywhere', [swap('<Name>A</Name>', '')], { STOP_WITHOUT_NAME: 2 }],
    ['a line without a name', [swap('Town line', ' ')], { LINE_2: 1 }],
    ['a name in several languages, as in NeTEx 2.0', [swap('Town line', '<Text lang="fr">Ville</Text>')]],
    [
      'a stop point that is only assigned',
      [
        add(
          '<ScheduledStopPoint id="tst:D"/><PassengerStopAssignment><ScheduledStopPointRef ref="tst:D"/><QuayRef ref="tst:quayA"/></PassengerStopAssignment>',
        ),
      ],
      { UNUSED_STOP: 1 },
    ],
    ['a language that does not exist', [swap('>fr<', '>FRENCH<')], { UNKNOWN_LOCALE: 1 }],
    [
      'a validity that ends before it starts',
      [add(`<ValidBetween>${between('2026-02-02', '2026-02-01')}</ValidBetween>`)],
      { COMPOSITE_FRAME_4: 1 },
    ],
  ]);

  test('the stops of a register are not unused', async () => {
    expect((await reportOn({ 'stops.xml': SOUND['3-stops.xml'] })).counts).toEqual({});
  });
});

test('the names and the order of the files make no difference', { tags: 'slow' }, async () => {
  for (const files of Object.values(GENERAL_FAULTS)) {
    const [journeys, network, stops] = Object.values(files);
    const renamed = { '_a.xml': stops, 'b.xml': network, 'c.xml': journeys };
    expect((await reportOn(renamed)).counts).toEqual((await reportOn(files)).counts);
  }
});

test('a delivery that is plainly not Nordic is told of general, and a Nordic one is not', async () => {
  expect((await ruleReport(SOUND)).otherKind.message).toMatch(/ids are not of the Nordic form.*Try --profile general/);
  const nordicIds = Object.entries(SOUND).map(([name, xml]) => [name, xml.replaceAll('"tst:', '"TST:Type:')]);
  expect((await ruleReport(Object.fromEntries(nordicIds))).otherKind.message).toMatch(
    /has no GeneralFrame. Try --profile general/,
  );
  expect((await ruleReport(CLEAN)).otherKind).toBeNull();
  expect((await reportOn(SOUND)).otherKind).toBeNull();
});
