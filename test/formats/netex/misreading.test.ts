// @module-tag slow
import { describe, expect, test } from 'vitest';
import {
  delivery,
  journey,
  NETWORK,
  ON_MONDAY,
  object,
  passingTimes,
  pattern,
  read,
  ref,
  stopPoint,
  tag,
} from '../../support/netex.js';
import { runOn } from '../../support/pipeline.js';

// 2 February 2026 is a Monday.
const date = (day) => `2026-02-0${day}`;
const span = (first, last) => tag('FromDate', `${date(first)}T00:00:00`) + tag('ToDate', `${date(last)}T00:00:00`);
const valid = (first, last) => tag('ValidBetween', span(first, last));
const assign = (id, what, ...more) => tag('DayTypeAssignment', what, ref('DayType', id), ...more);
const exclude = (id, day) => assign(id, tag('Date', date(day)), tag('isAvailable', false));
const dayTypes = (...ids) => tag('dayTypes', ...ids.map((id) => ref('DayType', id)));
const dated = (name, id, ...content) => object(name, id, ref('OperatingDay', 'd3'), ...content);

const TIMES = passingTimes('08:00', '08:10', '08:20');
const WEEK_ID = 'TST:DayType:Week';
const IN_WEEK = dayTypes(WEEK_ID);
const CALENDAR = [
  object('DayType', WEEK_ID, tag('properties', tag('PropertyOfDay', tag('DaysOfWeek', 'Everyday')))),
  object('OperatingPeriod', 'period', span(2, 5)),
  object('OperatingDay', 'd3', tag('CalendarDate', date(3))),
  assign(WEEK_ID, ref('OperatingPeriod', 'period')),
];
const J = journey('J', IN_WEEK, TIMES);
/** A journey that depends on nothing that a test breaks. */
const BYSTANDER = [
  pattern('Other', 'AC'),
  object('ServiceJourney', 'other', ON_MONDAY, ref('JourneyPattern', 'Other'), passingTimes('06:00', '06:10')),
];

const xmlOf = (...members) => delivery([NETWORK, CALENDAR, BYSTANDER, members.flat()]);

const QUERIES = {
  runs: `
    select journeys.source_id, string_agg(distinct day(date)::varchar, '' order by day(date)::varchar)
    from target.dated_journeys join target.journeys on id = journey_id where source_id != 'other' group by id, source_id order by all`,
  others: "select count(*) from target.journeys where source_id = 'other'",
  messages: 'select message from target.import_notes',
};

async function found(xml, more) {
  const result = await read(xml, { ...QUERIES, ...more });
  expect(result.others).toEqual(['1']);
  return { ...result, calls: result.calls.filter((text) => !text.startsWith('other')) };
}

async function expectLeftOut(xml, verdict) {
  const { runs, leftOut } = await found(xml);
  expect([runs, leftOut]).toEqual([[], [expect.stringMatching(new RegExp(`^J ${verdict}`))]]);
}

const runTime = (link, minutes, ...more) =>
  tag('JourneyRunTime', ...more, ref('TimingLink', link), tag('RunTime', `PT${minutes}M`));
const LINKS = ['AB', 'BC'].map((id) => object('TimingLink', id, ref('FromPoint', id[0]), ref('ToPoint', id[1])));
const RUN_TIMES = tag('runTimes', runTime('AB', 5), runTime('BC', 7));
const AT_EIGHT = tag('DepartureTime', '08:00:00');
const onQ = (...content) => object('ServiceJourney', 'J', IN_WEEK, ref('JourneyPattern', 'Q'), ...content);
const call = (stop, time, ...more) =>
  tag('Call', ref('ScheduledStopPoint', stop), tag('Departure', tag('Time', `${time}:00`), ...more));

describe('a reference that finds nothing', () => {
  test.each([
    ['an exclusion', [J, exclude('Week', 3)], 'J 245'],
    ['an exclusion with the type', [J, exclude('DayType:Week', 3)], 'J 245'],
    ["a journey's day type", [journey('J', dayTypes(` ${WEEK_ID}`), TIMES)], 'J 2345'],
    [
      'a cancellation',
      [
        journey('TST:ServiceJourney:1', IN_WEEK, TIMES),
        dated('DatedServiceJourney', 'D', tag('ServiceAlteration', 'cancellation'), ref('ServiceJourney', '1')),
      ],
      'TST:ServiceJourney:1 245',
    ],
  ])('is mended where only one id can be meant: %s', async (_, members, runs) =>
    expect((await found(xmlOf(members))).runs).toEqual([runs]),
  );

  const conditions = (...content) => tag('validityConditions', ...content);
  test.each([
    [
      'one of two day types',
      [journey('J', dayTypes(WEEK_ID, 'lost'), TIMES)],
      'unknown_days The day type "lost" is not',
    ],
    [
      'a period that adds dates',
      [J, assign(WEEK_ID, ref('OperatingPeriod', 'lost'))],
      'unknown_days The period "lost"',
    ],
    [
      "a period's last day",
      [
        J,
        object('OperatingPeriod', 'open', ref('FromOperatingDay', 'd3'), ref('ToOperatingDay', 'lost')),
        assign(WEEK_ID, ref('OperatingPeriod', 'open')),
      ],
      'unknown_days The day "lost"',
    ],
    [
      "a dated journey's day",
      [J, object('DatedServiceJourney', 'D', ref('ServiceJourney', 'J'), ref('OperatingDay', 'lost'))],
      'unknown_days The day "lost"',
    ],
    [
      'a day type that a period needs',
      [journey('J', dayTypes('lost'), TIMES), assign('lost', ref('OperatingPeriod', 'period'))],
      'unknown_days The day type "lost"',
    ],
    [
      "a condition of the journey's pattern",
      [pattern('Q', 'ABC', conditions(ref('AvailabilityCondition', 'lost'))), onQ(TIMES)],
      'unknown_days The condition "lost"',
    ],
    [
      'a condition of a kind that is not read',
      [object('ValidityTrigger', 'snow'), journey('J', conditions(ref('ValidityCondition', 'snow')), IN_WEEK, TIMES)],
      'unknown_days The condition "snow" is a ValidityTrigger, which is not read',
    ],
    ['a stop point', [pattern('Q', 'ABX'), onQ(TIMES)], 'unknown_stop The stop "X"'],
    [
      'a time demand type',
      [LINKS, pattern('Q', 'ABC', RUN_TIMES), onQ(AT_EIGHT, ref('TimeDemandType', 'lost'))],
      'unknown_reference The time demand type "lost"',
    ],
    [
      'the point of a wait',
      [
        LINKS,
        pattern('Q', 'ABC', RUN_TIMES),
        onQ(
          AT_EIGHT,
          tag('waitTimes', tag('VehicleJourneyWaitTime', ref('TimingPoint', 'lost'), tag('WaitTime', 'PT2M'))),
        ),
      ],
      'unknown_stop The stop point "lost"',
    ],
    [
      'an exclusion that two day types fit',
      [J, object('DayType', 'ABC:DayType:Week'), exclude('Week', 3)],
      'unknown_days .* may mean TST:DayType:Week',
    ],
    [
      'an exclusion in other capitals',
      [J, exclude('tst:daytype:week', 3)],
      'unknown_days .* may mean TST:DayType:Week',
    ],
  ])('leaves out the journeys that depend on it: %s', (_, members, verdict) =>
    expectLeftOut(xmlOf(...members), verdict),
  );

  test('costs no journey if it bears on none, and is counted and named', async () => {
    const { runs, messages } = await found(
      xmlOf(
        journey(
          'J',
          dayTypes('bare'),
          ref('Operator', 'nobody'),
          ref('TimeDemandType', 'unused'),
          ref('Route', 'nowhere'),
          TIMES,
        ),
        assign('bare', tag('Date', date(4))),
        exclude('gone', 4),
        exclude('gone', 5),
      ),
    );
    expect(runs).toEqual(['J 4']);
    expect(messages.sort()).toEqual([
      'netex_day_assignments.day_type_id has 2 broken references: "gone" (a.xml). Such a row is passed over, so a journey that it was meant for may have wrong dates, times or stops.',
      ...['day_type_ids bare', 'demand_type_id unused', 'operator_id nobody', 'route_id nowhere'].map(
        (text) => `netex_journeys.${text.replace(/ (.*)/, ' has 1 broken reference: "$1" (a.xml).')}`,
      ),
    ]);
  });
});

describe('an element that could change a date, a time or a stop', () => {
  const withPoint = (content) => pattern('Q', 'ABC').replace('<ScheduledStopPointRef ref="B"/>', `$&${content}`);
  const BY_HOUR = tag('runTimes', runTime('AB', 5), runTime('BC', 7), runTime('BC', 9, ref('Timeband', 'rush')));

  test.each([
    [
      'a flag that is no flag',
      [J, assign(WEEK_ID, tag('Date', date(3)), tag('isAvailable', 'no'))],
      'calendar_not_understood .*isAvailable "no"',
    ],
    [
      'a flag in small letters',
      [J, assign(WEEK_ID, tag('Date', date(3)), tag('isavailable', false))],
      'calendar_not_understood .*isavailable "false"',
    ],
    [
      'a second date',
      [J, assign(WEEK_ID, tag('Date', date(3)), tag('Date', date(4)))],
      'calendar_not_understood .*Date "2026-02-04"',
    ],
    [
      'a misspelt alteration',
      [J, dated('DatedServiceJourney', 'D', tag('ServiceAlteration', 'cancelled'), ref('ServiceJourney', 'J'))],
      'not_understood .*ServiceAlteration "cancelled"',
    ],
    [
      'the times of a dated vehicle journey',
      [J, dated('NormalDatedVehicleJourney', 'D', ref('ServiceJourney', 'J'), TIMES)],
      'not_understood .*TimetabledPassingTime',
    ],
    [
      'another pattern on one day',
      [J, dated('DatedServiceJourney', 'D', ref('ServiceJourney', 'J'), ref('JourneyPattern', 'Other'))],
      'not_understood On one day',
    ],
    [
      'a rule for boarding',
      [withPoint(tag('ForBoarding', 'never')), onQ(TIMES)],
      'not_understood .*ForBoarding "never"',
    ],
    [
      'a stop that is served on some dates',
      [withPoint(valid(2, 3)), onQ(TIMES)],
      'not_understood One of its stops or times is not valid on 2026-02-04',
    ],
    [
      'a run time for some hours',
      [LINKS, object('Timeband', 'rush'), pattern('Q', 'ABC', BY_HOUR), onQ(AT_EIGHT)],
      '(not_understood .*TimebandRef|ambiguous)',
    ],
    [
      'a condition that names its object',
      [J, object('AvailabilityCondition', 'C', ref('ConditionedObject', 'J'), span(2, 3))],
      'calendar_not_understood The condition C names J',
    ],
    [
      'a pattern that is deleted',
      [pattern('Q', 'ABC').replace('version', 'modification="delete" $&'), onQ(TIMES)],
      'cancelled Q is inactive or deleted',
    ],
  ])('leaves the journey out if it is not read: %s', (_, members, verdict) =>
    expectLeftOut(xmlOf(...members), verdict),
  );

  test.each([
    ['a stop that is valid on all its dates', [withPoint(valid(1, 9)), onQ(TIMES)]],
    ['run times beside passing times', [LINKS, pattern('Q', 'ABC', BY_HOUR), onQ(TIMES)]],
    ['an extra journey', [journey('J', tag('ServiceAlteration', 'extraJourney'), IN_WEEK, TIMES)]],
    [
      'a condition with only a name',
      [journey('J', tag('validityConditions', tag('ValidityCondition', tag('Name', 'Year'))), IN_WEEK, TIMES)],
    ],
    [
      'booking for fixed times',
      [journey('J', IN_WEEK, TIMES, tag('FlexibleServiceProperties', tag('FlexibleServiceType', 'fixedPassingTimes')))],
    ],
  ])('costs no journey where it changes nothing: %s', async (_, members) =>
    expect((await found(xmlOf(...members))).runs).toEqual(['J 2345']),
  );

  test('a condition with only a name does not widen the one beside it', async () => {
    const both = tag('validityConditions', tag('AvailabilityCondition', tag('Name', 'Year')), valid(3, 4));
    expect((await found(xmlOf(journey('J', both, IN_WEEK, TIMES)))).runs).toEqual(['J 34']);
  });

  test('waits, the dates of calls, and run times inside the links of a loop are read', async () => {
    const link = (id, minutes) =>
      tag(
        'TimingLinkInJourneyPattern',
        ref('TimingLink', id),
        tag('runTimes', tag('JourneyRunTime', tag('RunTime', `PT${minutes}M`))),
      );
    const wait = (point, minutes) =>
      tag('JourneyPatternWaitTime', ref('PointInJourneyPattern', point), tag('WaitTime', `PT${minutes}M`));
    const datedCall = (stop, day, time) =>
      tag(
        'DatedCall',
        ref('ScheduledStopPoint', stop),
        tag('Departure', tag('Time', time)),
        tag('DepartureDate', date(day)),
      );
    const { calls } = await found(
      xmlOf(
        journey(
          'wait',
          IN_WEEK,
          passingTimes('08:00', tag('ArrivalTime', '08:10:00') + tag('WaitingTime', 'PT3M'), '08:20'),
        ),
        dated(
          'DatedServiceJourney',
          'long',
          ref('Line', 'L'),
          tag('datedCalls', datedCall('A', 3, '08:00:00'), datedCall('B', 4, '09:00:00')),
        ),
        ['1', '2', '3', '4'].map((id) => object('TimingLink', id)),
        pattern(
          'Q',
          'ABCBA',
          tag('waitTimes', wait('Q2', 1), wait('Q4', 2)),
          tag('linksInSequence', ...[1, 2, 3, 4].map((id) => link(id, 10))),
        ),
        onQ(AT_EIGHT),
      ),
    );
    expect(calls).toEqual([
      'J A 08:00 B 08:11 C 08:21 B 08:33 A 08:43',
      'long A 08:00 B 33:00',
      'wait A 08:00 B 08:13 C 08:20',
    ]);
  });
});

describe('an object that is deleted, or valid on only some dates', () => {
  const deleted = (xml) => xml.replace('version', 'modification="delete" $&');
  const viaD = (...members) => [...members, pattern('Q', 'ADC'), onQ(TIMES)];
  const atQuay = (id, ...more) =>
    object('PassengerStopAssignment', `at-${id}`, ...more, ref('ScheduledStopPoint', 'D'), ref('Quay', id));
  const station = (quays, ...more) => object('StopPlace', 'S', ...more, tag('quays', ...quays));
  const inStation = (...members) => viaD(stopPoint('D', 60.03), atQuay('q'), ...members);
  const QUAY = object('Quay', 'q');
  const timed = (demandType) => [LINKS, demandType, pattern('Q', 'ABC'), onQ(AT_EIGHT, ref('TimeDemandType', 'T'))];
  const onThird = (...more) => dated('DatedServiceJourney', 'D', ref('ServiceJourney', 'J'), ...more);
  const CANCELLED = tag('ServiceAlteration', 'cancellation');

  test.each([
    ['a deleted stop point', viaD(deleted(stopPoint('D', 60.03))), 'Its stop point D is inactive or deleted'],
    ['a stop point that ends', viaD(stopPoint('D', 60.03, valid(1, 3))), 'Its stop point D is not valid on 2026-02-04'],
    [
      'a stop point with an unknown condition',
      viaD(stopPoint('D', 60.03, tag('validityConditions', ref('AvailabilityCondition', 'lost')))),
      'its condition "lost" is not defined',
    ],
    ['a deleted quay', inStation(station([deleted(QUAY)])), 'Its place q is inactive or deleted'],
    ['a quay that opens', inStation(station([object('Quay', 'q', valid(3, 9))])), 'q is not valid on 2026-02-02'],
    ['a deleted stop place', inStation(deleted(station([QUAY]))), 'Its place S is inactive or deleted'],
    ['a stop place that ends', inStation(station([QUAY], valid(1, 4))), 'S is not valid on 2026-02-05'],
    ['a deleted time demand type', timed(deleted(object('TimeDemandType', 'T', RUN_TIMES))), 'deleted TimeDemandType'],
    ['a time demand type that ends', timed(object('TimeDemandType', 'T', valid(1, 4), RUN_TIMES)), 'on 2026-02-05'],
    [
      'a deleted run time',
      timed(object('TimeDemandType', 'T', RUN_TIMES.replace('<JourneyRunTime', '$& status="inactive"'))),
      'deleted JourneyRunTime',
    ],
    [
      'a deleted condition',
      [
        journey(
          'J',
          tag('validityConditions', deleted(object('AvailabilityCondition', 'C', span(2, 3)))),
          IN_WEEK,
          TIMES,
        ),
      ],
      'deleted AvailabilityCondition',
    ],
    ['a cancellation outside its validity', [J, onThird(valid(4, 5), CANCELLED)], 'for 2026-02-03 is not valid'],
  ])('leaves the journey out: %s', (_, members, detail) =>
    expectLeftOut(xmlOf(...members), `\\w*not_understood .*${detail}`),
  );

  test.each([
    ['a stop point that is valid on all its dates', viaD(stopPoint('D', 60.03, valid(2, 5))), ['J 2345']],
    ['a deleted stop point that is not called at', [J, deleted(stopPoint('D', 60.03))], ['J 2345']],
    ['a cancellation within its validity', [J, onThird(valid(1, 9), CANCELLED)], ['J 245']],
    [
      'two versions of a stop place that follow each other',
      inStation(station([QUAY], valid(1, 3)), station([QUAY], valid(4, 9)).replace('version="1"', 'version="2"')),
      ['J 2345'],
    ],
    [
      'a quay that closes when the stop moves to another',
      viaD(
        stopPoint('D', 60.03),
        station([object('Quay', 'q', valid(1, 3)), object('Quay', 'r', valid(4, 9))]),
        atQuay('q', valid(1, 3)),
        atQuay('r', valid(4, 9)),
      ),
      ['J 23', 'J 45'],
    ],
  ])('costs no journey: %s', async (_, members, runs) => {
    const result = await found(xmlOf(...members));
    expect(result.runs).toEqual(runs);
    expect(result.notCarried.join()).not.toContain('ValidBetween');
  });

  test('a journey whose pattern is deleted with its stop is cancelled, and so is no flaw', () =>
    expectLeftOut(xmlOf(deleted(stopPoint('D', 60.03)), deleted(pattern('Q', 'ADC')), onQ(TIMES)), 'cancelled'));

  test('a deleted timeband leaves its template out', () => {
    const hours = [tag('FirstDepartureTime', '08:00:00'), tag('LastDepartureTime', '08:59:00')];
    const band = deleted(object('Timeband', 'half', tag('StartTime', '00:30:00')));
    const groups = tag('frequencyGroups', object('RhythmicalJourneyGroup', 'G', ...hours, tag('timebands', band)));
    const template = object('TemplateServiceJourney', 'J', IN_WEEK, ref('JourneyPattern', 'P'), TIMES, groups);
    return expectLeftOut(xmlOf(template), '?.*not_understood .*deleted Timeband');
  });

  const publishedOn = (day, xml) =>
    xml.replace('<ParticipantRef>', `${tag('PublicationTimestamp', `${date(day)}T12:00:00`)}$&`);

  test('a stop place that was edited before the delivery was published is valid before that too', async () => {
    const xml = xmlOf(...inStation(station([QUAY], valid(4, 9))));
    expect((await found(publishedOn(4, xml))).runs).toEqual(['J 2345']);
  });

  test('if such a stop place also ends, only its end is a limit', () =>
    expectLeftOut(
      publishedOn(4, xmlOf(...inStation(station([QUAY], valid(4, 4))))),
      'not_understood .* is not valid on 2026-02-05',
    ));
});

describe('a call on another date than its operating day', () => {
  const at = (time, days) => tag('DepartureTime', `${time}:00`) + tag('DepartureDayOffset', days);
  /** The journey J runs from the 2nd to the 5th, and calls at D so many days later. */
  const nightJourney = (days) => onQ(passingTimes(at('23:50', days - 1), at('00:30', days), at('00:50', days)));
  const AT_QUAY = [
    stopPoint('D', 60.03),
    object('PassengerStopAssignment', 'at', ref('ScheduledStopPoint', 'D'), ref('Quay', 'q')),
  ];
  const LIMITED = {
    'stop point': (validity) => [stopPoint('D', 60.03, validity)],
    quay: (validity) => [...AT_QUAY, object('StopPlace', 'S', tag('quays', object('Quay', 'q', validity)))],
    'stop place': (validity) => [...AT_QUAY, object('StopPlace', 'S', validity, tag('quays', object('Quay', 'q')))],
  };
  const inFrame = (frame, ...members) =>
    delivery([NETWORK, CALENDAR, BYSTANDER, pattern('Q', 'ADC'), members.flat()], { frame });
  const expectKept = async (xml) => expect(await found(xml)).toMatchObject({ runs: ['J 2345'], leftOut: [] });
  const expectClosedOn = (day, xml) => expectLeftOut(xml, `not_understood .* is not valid on ${date(day)}`);

  describe.each(Object.keys(LIMITED).flatMap((kind) => [1, 2].map((days) => [kind, days])))(
    'at a %s, with the day offset %i',
    (kind, days) => {
      const validFor = (first, last) => inFrame(valid(1, 9), LIMITED[kind](valid(first, last)), nightJourney(days));

      test('is kept if that is valid on just the dates of the calls', () => expectKept(validFor(2 + days, 5 + days)));
      test('is left out if that closes before the last call', () => expectClosedOn(5 + days, validFor(1, 4 + days)));
      test('is left out if that opens after the first call', () => expectClosedOn(2 + days, validFor(3 + days, 9)));
    },
  );

  describe.each([
    ['quay', 1],
    ['stop place', 2],
  ])("in the delivery's last night, at a %s, with the day offset %i", (kind, days) => {
    const validUntil = (last, frame) => inFrame(frame, LIMITED[kind](valid(2, last)), nightJourney(days));

    test('is kept if that starts and ends with the frame', () => expectKept(validUntil(5, valid(2, 5))));
    test('is kept if that ends on the last operating day, and no frame has an end', () =>
      expectKept(validUntil(5, '')));
    test('is left out if that ends before the frame', () => expectClosedOn(5, validUntil(4, valid(2, 5))));
  });

  test('is kept if the stop ends with the frame of its journey, and another frame goes on', () => {
    const later = `<GeneralFrame id="later">${valid(1, 9)}<members>${BYSTANDER.join('')}</members></GeneralFrame>`;
    const members = [NETWORK, CALENDAR, pattern('Q', 'ADC'), LIMITED.quay(valid(2, 5)), nightJourney(1)];
    return expectKept(delivery(members, { frame: valid(2, 5) }).replace('</dataObjects>', `${later}$&`));
  });

  const moment = (name, day, time) => tag(name, `${date(day)}T${time}`);
  const from = (day, time) => tag('ValidBetween', moment('FromDate', day, time));
  const until = (day, time) => tag('ValidBetween', moment('ToDate', day, time));
  const picked = (bits, ...more) =>
    tag('validityConditions', tag('AvailabilityCondition', ...more, tag('ValidDayBits', bits)));

  describe.each(Object.keys(LIMITED))('at a %s whose validity has a time of day', (kind) => {
    const limitedTo = (validity) => inFrame(valid(1, 9), LIMITED[kind](validity), nightJourney(1));

    test('is kept before an end in the small hours', () => expectKept(limitedTo(until(6, '03:59:59'))));
    test('is left out on the night after that', () => expectClosedOn(6, limitedTo(until(5, '03:59:59'))));
    test('is left out before a start in the small hours', () =>
      expectClosedOn('3 at 00:30', limitedTo(from(3, '04:00:00'))));
  });

  describe('at a quay whose validity has a time of day', () => {
    const night = (validity) => inFrame(valid(1, 9), LIMITED.quay(validity), nightJourney(1));
    const morning = (validity, frame = valid(1, 9)) => inFrame(frame, LIMITED.quay(validity), onQ(TIMES));
    const serviceDays = [moment('FromDate', 2, '04:00:00'), moment('ToDate', 8, '03:59:00')];

    test('is kept after the start', () => expectKept(morning(from(2, '04:00:00'))));
    test.each(['03:59:59', '04:00:00'])('is left out after an end at %s on the last day', (time) =>
      expectClosedOn(5, morning(until(5, time), valid(2, 5))),
    );
    test("is judged in the file's zone", async () => {
      await expectKept(night(until(5, '23:45:00Z')));
      await expectClosedOn('6 at 00:30', night(until(5, '23:15:00Z')));
    });
    test('is kept if the quay starts and ends with the frame, at whatever time', () => {
      const validity = tag('ValidBetween', moment('FromDate', 2, '12:00:00'), moment('ToDate', 5, '06:00:00'));
      return expectKept(morning(validity, validity));
    });
    test('belongs to the service day that day bits pick', async () => {
      await expectKept(night(picked('111100', ...serviceDays)));
      await expectClosedOn(4, night(picked('101111', ...serviceDays)));
    });
    test('is left out only during the hours that a condition takes away', async () => {
      const hours = [moment('FromDate', 3, '22:00:00'), moment('ToDate', 4, '04:59:00'), tag('IsAvailable', false)];
      const roadworks = tag('validityConditions', tag('AvailabilityCondition', ...hours));
      await expectKept(morning(roadworks));
      await expectClosedOn('4 at 00:30', night(roadworks));
    });
  });

  describe('at a stop point that moves from the quay q to r', () => {
    const assigned = (id, validity, name = 'PassengerStopAssignment', ...more) =>
      object(name, `at-${id}`, validity, ref('ScheduledStopPoint', 'D'), ref('Quay', id), ...more);
    const station = (ofQ, ofR) => [
      stopPoint('D', 60.03),
      object('StopPlace', 'S', tag('quays', object('Quay', 'q', ofQ), object('Quay', 'r', ofR))),
    ];
    const moving = (ofQ, ofR) => [...station(ofQ, ofR), assigned('q', ofQ), assigned('r', ofR)];
    /** For each departure from D and each quay, the operating days. */
    const QUAYS = `
      select printf('%02d:%02d', departure // 3600, departure // 60 % 60), quay_id,
        string_agg(day(date)::varchar, '' order by date)
      from target.imported_calls join target.imported_stops as stops on stops.id = stop_id
      join target.imported_journeys using (journey_key) join target.imported_dates using (calendar_id)
      where quay_id is not null group by departure, quay_id order by all`;
    async function expectQuays(xml, ...quays) {
      expect(await found(xml, { quays: QUAYS })).toMatchObject({ quays, leftOut: [] });
    }

    test.each([
      ['at midnight', valid(1, 3), valid(4, 9), ['24:30 q 2', '24:30 r 345']],
      ['at 04:00', until(4, '03:59:59'), from(4, '04:00:00'), ['24:30 q 23', '24:30 r 45']],
      ['at 04:00, which both name', until(4, '04:00:00'), from(4, '04:00:00'), ['24:30 q 23', '24:30 r 45']],
      ['before the first call', valid(1, 2), valid(3, 9), ['24:30 r 2345']],
    ])('uses the quay of its own time, if the move is %s', (_, ofQ, ofR, quays) =>
      expectQuays(inFrame(valid(1, 9), moving(ofQ, ofR), nightJourney(1)), ...quays),
    );

    test.each([valid(2, 5), ''])("stays at a quay that merely ends with the delivery's frame %#", (frame) => {
      const diverted = [...station('', valid(4, 5)), assigned('q', ''), assigned('r', valid(4, 5))];
      return expectQuays(inFrame(frame, diverted, nightJourney(1)), '24:30 q 2', '24:30 r 345');
    });

    test('moves in the last night, if the new quay is assigned from then', async () => {
      const [ofQ, ofR] = [valid(1, 5), valid(6, 9)];
      await expectQuays(inFrame('', moving(ofQ, ofR), nightJourney(1)), '24:30 q 234', '24:30 r 5');
      const own = (id, validity) => assigned(id, validity, 'VehicleJourneyStopAssignment', ref('ServiceJourney', 'J'));
      const members = [...station(ofQ, ofR), own('q', ofQ), own('r', ofR)];
      await expectQuays(inFrame('', members, nightJourney(1)), '24:30 q 234', '24:30 r 5');
    });

    test('takes the assignment that starts later in the day', () => {
      const members = [...station('', ''), assigned('q', from(2, '04:00:00')), assigned('r', from(2, '22:00:00'))];
      return expectQuays(inFrame(valid(1, 9), members, nightJourney(1)), '24:30 r 2345');
    });

    test('is at the quay that it leaves from, if it waits during the move', () => {
      const waiting = onQ(passingTimes('23:30', tag('ArrivalTime', '23:55:00') + at('00:05', 1), at('00:30', 1)));
      return expectQuays(inFrame(valid(1, 9), moving(valid(1, 3), valid(4, 9)), waiting), '24:05 q 2', '24:05 r 345');
    });

    /** The template J leaves A at 23:20 and 23:50, and D twenty minutes later. The move is at a midnight. */
    function withTemplate(...members) {
      const links = ['AD', 'DC'].map((id) => object('TimingLink', id, ref('FromPoint', id[0]), ref('ToPoint', id[1])));
      const hours = [tag('FirstDepartureTime', '23:20:00'), tag('LastDepartureTime', '23:50:00')];
      const group = object('HeadwayJourneyGroup', 'G', ...hours, tag('ScheduledHeadwayInterval', 'PT30M'));
      const times = [tag('runTimes', runTime('AD', 20), runTime('DC', 5)), tag('frequencyGroups', group)];
      const template = object('TemplateServiceJourney', 'J', IN_WEEK, ref('JourneyPattern', 'Q'), ...times);
      return inFrame(valid(1, 9), moving(valid(1, 3), valid(4, 9)), links, template, ...members);
    }

    test('has its own quay in each run of a template, with times from run times', () =>
      expectQuays(withTemplate(), '23:40 q 23', '23:40 r 45', '24:10 q 2', '24:10 r 345'));

    const TRANSFERS = `
      select arrival.arrival // 60 % 60, onward.departure // 60 % 60, count(*)
      from target.transfers
      join target.passing_times as arrival on arrival.journey_id = from_journey_id and arrival.position = 3
      join target.passing_times as onward on onward.journey_id = to_journey_id and onward.position = 1
      group by all order by all`;

    // Each run of J is two journeys, one for each quay. It reaches C at 23:45 or 00:15.
    test.each([
      ['to it holds for the first run', 'K', 'J', ['22:50', '23:00', '23:10'], ['10 20 2']],
      ['to it passes over a run that has left', 'K', 'J', ['23:10', '23:20', '23:30'], ['30 50 2']],
      ['from it holds for the last run', 'J', 'K', ['00:30', '00:40', '00:50'], ['15 30 2']],
    ])('a guaranteed transfer of such a template: one %s', async (_, from, to, times, transfers) => {
      const ends = [ref('FromPoint', 'C'), ref('ToPoint', 'A'), ref('FromJourney', from), ref('ToJourney', to)];
      const transfer = object('ServiceJourneyInterchange', 'X', tag('Guaranteed', true), ...ends);
      const xml = withTemplate(journey('K', IN_WEEK, passingTimes(...times)), transfer);
      expect(await found(xml, { transfers: TRANSFERS })).toMatchObject({ transfers });
    });
  });

  test('needs the stop on both dates, if it waits there over midnight', async () => {
    const waiting = onQ(passingTimes('23:30', tag('ArrivalTime', '23:55:00') + at('00:05', 1), at('00:30', 1)));
    await expectClosedOn(2, inFrame(valid(1, 9), LIMITED.quay(valid(3, 9)), waiting));
    await expectClosedOn(6, inFrame(valid(1, 9), LIMITED.quay(valid(1, 5)), waiting));
  });

  test('is judged by its own date if its time comes from run times', () => {
    const link = object('TimingLink', 'AD', ref('FromPoint', 'A'), ref('ToPoint', 'D'));
    const onward = object('TimingLink', 'DC', ref('FromPoint', 'D'), ref('ToPoint', 'C'));
    const timed = onQ(tag('DepartureTime', '23:50:00'), tag('runTimes', runTime('AD', 20), runTime('DC', 5)));
    return expectClosedOn(6, inFrame(valid(1, 9), LIMITED.quay(valid(1, 5)), link, onward, timed));
  });
});

const DYNAMIC = tag('FlexibleServiceType', 'dynamicPassingTimes');

test.each([
  ['its own properties', [journey('J', IN_WEEK, TIMES, tag('FlexibleServiceProperties', DYNAMIC))]],
  [
    'properties that it names',
    [
      object('FlexibleServiceProperties', 'F', DYNAMIC),
      journey('J', IN_WEEK, TIMES, ref('FlexibleServiceProperties', 'F')),
    ],
  ],
  ['properties that name it', [object('FlexibleServiceProperties', 'F', ref('ServiceJourney', 'J'), DYNAMIC), J]],
  [
    'a window for a time',
    [journey('J', IN_WEEK, passingTimes('08:00', tag('LatestArrivalTime', '09:00:00'), '09:20'))],
  ],
  [
    'an area for a stop',
    [J, tag('FlexibleStopAssignment', ref('ScheduledStopPoint', 'B'), ref('FlexibleStopPlace', 'area'))],
  ],
])('a journey is flexible by %s', (_, members) => expectLeftOut(xmlOf(members), 'flexible'));

describe('a part that is withdrawn, or stands where it has no meaning', () => {
  const deleted = (xml, name) => xml.replace(`<${name} `, `<${name} modification="delete" `);
  const group = object('HeadwayJourneyGroup', 'H', tag('ScheduledHeadwayInterval', 'PT10M'));
  test.each([
    ['a day type', [deleted(J, 'DayTypeRef')], 'inactive or deleted DayTypeRef'],
    ['a stop', [deleted(pattern('Q', 'ABC'), 'StopPointInJourneyPattern'), onQ(TIMES)], 'deleted StopPointIn'],
    ['frequencies', [journey('J', IN_WEEK, TIMES, tag('frequencyGroups', group))], 'frequencyGroups'],
  ])('leaves its journey out: %s', (_, members, words) => expectLeftOut(xmlOf(members), `not_understood .*${words}`));
});

describe('quays', () => {
  const place = (latitude) => tag('Centroid', tag('Location', tag('Longitude', 10), tag('Latitude', latitude)));
  const to = (quay) => ref('ScheduledStopPoint', 'B') + ref('Quay', quay);
  const STATION = [
    object(
      'StopPlace',
      'S',
      tag('Name', 'B'),
      place(60.01),
      tag(
        'quays',
        object('Quay', 'B1', place(60.011)),
        object('Quay', 'B2', place(60.012)),
        object('Quay', 'B3', place(0).replace('>10<', '>0<')),
      ),
    ),
    object('PassengerStopAssignment', 'usual', to('B1')),
  ];
  const view = (quay) => tag('QuayAssignmentView', ref('Quay', quay));
  const forJourney = (id, quay, ...more) =>
    tag('VehicleJourneyStopAssignment', ...more, to(quay), ref('VehicleJourney', id));
  const byCalls = (...calls) => object('ServiceJourney', 'J', IN_WEEK, ref('Line', 'L'), tag('calls', ...calls));
  const quays = `
    with ways as (
      select pattern_id, string_agg(split_part(quay_id, ':', 3), ' ' order by position) as way
      from target.pattern_stops join target.stops on id = stop_id group by all)
    select way, string_agg(day(date), '' order by date) from target.dated_journeys join target.journeys on id = journey_id
    join ways using (pattern_id) where source_id != 'other' group by all order by all`;

  test.each([
    ['a journey', [J, forJourney('J', 'B2')], ['A B2 C 2345']],
    ['a pattern', [J, tag('DynamicStopAssignment', to('B2'), ref('JourneyPattern', 'P'))], ['A B2 C 2345']],
    ['a journey on some dates', [J, forJourney('J', 'B2', valid(4, 4))], ['A B1 C 235', 'A B2 C 4']],
    [
      'a dated journey',
      [J, dated('DatedServiceJourney', 'D', ref('ServiceJourney', 'J')), forJourney('D', 'B2')],
      ['A B1 C 245', 'A B2 C 3'],
    ],
    [
      'all journeys on some dates',
      [J, object('PassengerStopAssignment', 'works', valid(3, 4), to('B2'))],
      ['A B1 C 25', 'A B2 C 34'],
    ],
    [
      'a higher version for some dates',
      [J, object('PassengerStopAssignment', 'usual', valid(5, 9), to('B2')).replace('version="1"', 'version="2"')],
      ['A B1 C 234', 'A B2 C 5'],
    ],
    [
      'the second visit of a loop',
      [byCalls(call('B', '08:00'), call('A', '08:10'), call('B', '08:20', view('B2')))],
      ['B1 A B2 2345'],
    ],
    [
      'a call that names an assignment',
      [
        object('PassengerStopAssignment', 'spare', to('B2')),
        byCalls(call('A', '08:00'), call('B', '08:10', ref('PassengerStopAssignment', 'spare'))),
      ],
      ['A B2 2345'],
    ],
    [
      'an arrival and a departure apart',
      [
        byCalls(
          call('A', '08:00'),
          call('B', '08:15', view('B2')).replace(
            '<Departure>',
            `${tag('Arrival', tag('Time', '08:10:00'), view('B1'))}$&`,
          ),
          call('C', '08:20'),
        ),
      ],
      ['A B1 B2 C 2345'],
    ],
  ])('may be given for %s', async (_, members, expected) =>
    expect((await found(xmlOf(STATION, members), { quays })).quays).toEqual(expected),
  );

  test('two for one stop of a journey leave it out', () =>
    expectLeftOut(
      xmlOf(STATION, J, forJourney('J', 'B1'), forJourney('J', 'B2')),
      'ambiguous It is assigned to several quays at B',
    ));

  test('one that is not defined leaves the journey out if nothing else places the stop', () =>
    expectLeftOut(
      xmlOf(
        STATION,
        object('ScheduledStopPoint', 'X'),
        tag('PassengerStopAssignment', ref('ScheduledStopPoint', 'X'), ref('Quay', 'lost')),
        pattern('Q', 'AXC'),
        onQ(TIMES),
      ),
      'unknown_stop The quay or stop place "lost"',
    ));

  test("a journey's transfers and dated ids follow it to its other quay", async () => {
    const change = tag(
      'ServiceJourneyInterchange',
      ref('FromPoint', 'B'),
      ref('ToPoint', 'C'),
      ref('FromJourney', 'J'),
      ref('ToJourney', 'other'),
    );
    const result = await found(
      xmlOf(STATION, J, dated('DatedServiceJourney', 'D', ref('ServiceJourney', 'J')), forJourney('D', 'B2'), change),
      {
        transfers:
          "select split_part(from_journey_id, ':', 3), split_part(from_quay_id, ':', 3) from target.transfers order by all",
        ids: "select split_part(journey_id, ':', 3), split_part(id, ':', 3) from target.dated_journey_ids",
      },
    );
    expect(result).toMatchObject({
      transfers: ['J B1', 'J-from-20260203 B2'],
      ids: ['J-from-20260203 D'],
      notes: ['quays_by_date'],
    });
  });

  test('one at 0, 0 takes the position of its stop point', async () => {
    const { stops } = await found(xmlOf(STATION, J, forJourney('J', 'B3')), {
      stops: "select latitude from target.stops where source_id = 'B'",
    });
    expect(stops).toEqual(['60.01']);
  });
});

test.each([
  ['by its id', [1, 4, 5].map((at) => ref('StopPointInJourneyPattern', `Q${at}`))],
  ['by counting', ['', '', '']],
])(
  'a stop that is passed on the first visit of a loop needs no passing time, where times find their stops %s',
  async (_, refs) => {
    const passed = (xml, stop) =>
      xml.replace(`<ScheduledStopPointRef ref="${stop}"/>`, `$&${tag('StopUse', 'passthrough')}`);
    const times = refs.map((each, at) => each + tag('DepartureTime', `08:${at}0:00`));
    const { calls } = await found(xmlOf(passed(passed(pattern('Q', 'ABCBA'), 'B'), 'C'), onQ(passingTimes(...times))));
    expect(calls).toEqual(['J A 08:00 B 08:00 C 08:00 B 08:10 A 08:20']);
  },
);

test('a version of a line or a route limits the journeys that name it, also through their pattern', async () => {
  const versions = (name, id, ...content) =>
    [valid(2, 3), valid(4, 5)].map(
      (validity, at) => `<${name} id="${id}" version="${at + 1}">${validity}${content}</${name}>`,
    );
  const onPattern = (id, view) => [
    pattern(id, 'ABC').replace(/<RouteView>.*<\/RouteView>/, view),
    object('ServiceJourney', id, IN_WEEK, ref('JourneyPattern', id), TIMES),
  ];
  const { runs } = await found(
    xmlOf(
      versions('Line', 'M', tag('Name', 'M')),
      versions('Route', 'R', ref('Line', 'L')),
      onPattern('any', tag('RouteView', ref('Line', 'M'))),
      onPattern('line', tag('RouteView', '<LineRef ref="M" version="1"/>')),
      onPattern('route', '<RouteRef ref="R" version="2"/>'),
    ),
  );
  expect(runs).toEqual(['any 2345', 'line 23', 'route 45']);
});

test('a rhythm goes on past midnight, and its group may list the template', async () => {
  const band = (minutes) => object('Timeband', minutes, tag('StartTime', `00:${minutes}:00`));
  const group = object(
    'RhythmicalJourneyGroup',
    'G',
    tag('FirstDepartureTime', '23:20:00') + tag('LastDepartureTime', '00:20:00'),
    tag('journeys', ref('TemplateServiceJourney', 'T')),
    tag('timebands', band('10'), band('40')),
  );
  const { calls } = await found(
    xmlOf(group, object('TemplateServiceJourney', 'T', IN_WEEK, ref('JourneyPattern', 'P'), TIMES)),
  );
  expect(calls).toEqual(['T A 23:40 B 23:50 C 24:00', 'T A 24:10 B 24:20 C 24:30']);
});

test("a frame's LineView gives its journeys their line, and a link that a pattern lists is lent to no other", async () => {
  const link = object(
    'ServiceLink',
    'AB',
    tag('LineString', tag('posList', '60 10 60.005 10.1 60.01 10')),
    ref('FromPoint', 'A'),
    ref('ToPoint', 'B'),
  );
  const drawn = pattern('Q', 'ABC').replace('<ScheduledStopPointRef ref="A"/>', `$&${ref('OnwardServiceLink', 'AB')}`);
  const members = [
    NETWORK,
    stopPoint('D', 61),
    link,
    drawn,
    object('ServiceJourney', 'J', ON_MONDAY, tag('calls', call('A', '08:00'), call('B', '08:10'))),
  ];
  expect(
    await read(delivery(members, { frame: tag('LineView', ref('Line', 'L')) }), { links: 'from target.links' }),
  ).toMatchObject({
    calls: ['J A 08:00 B 08:10'],
    links: [],
  });
});

test('a frame that has ended still limits its journeys if those of another frame run', async () => {
  const ended = tag('ValidBetween', tag('FromDate', '2020-01-01'), tag('ToDate', '2020-12-31'));
  expect(await found({ 'a.xml': xmlOf(), 'old.xml': delivery([J], { frame: ended }) })).toMatchObject({
    runs: [],
    leftOut: ['J no_dates'],
  });
});

test('files without any element are passed over with a note, wherever they come', async () => {
  const files = { '0.xml': '', '1.xml': '\ufeff<?xml version="1.0"?>\n<!-- none -->\n', 'a.xml': xmlOf(J) };
  expect(await runOn(files, { to: 'import' })).toMatchObject({
    datedJourneys: 5,
    warnings: [{ kind: 'empty_file', message: expect.stringContaining('0.xml, 1.xml hold only') }],
  });
  expect(
    (await runOn({ ...files, 'b.xml': '<?xml version="1.0"?><Publica' }, { to: 'import' })).failure.message,
  ).toContain('b.xml');
});

test('where no journey has a date, the refusal names the references that find nothing', async () => {
  const xml = delivery([NETWORK, journey('J', ON_MONDAY, TIMES)]).replace(
    '<DayTypeRef ref="monday"/>',
    ref('DayType', 'lost'),
  );
  expect((await runOn({ 'a.xml': xml }, { to: 'import' })).failure.message).toMatch(
    /1 no_dates.*\n.*day_type_id.*"lost"/,
  );
});
