// A delivery may have both the plain id 1 and its Nordic form, such as ABC:Notice:1, for different things.
import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { runOn } from '../support/pipeline.js';

const SUFFIX = `-in-${createHash('md5').update('1').digest('hex').slice(0, 6)}`;

/** XML for each of two things. `idOf` gives the plain id for the first, and the Nordic form for the second. */
const both = (xmlOf) => xmlOf('bare', () => '1') + xmlOf('nordic', (type) => `ABC:${type}:1`);

const DELIVERY = `<PublicationDelivery xmlns="http://www.netex.org.uk/netex"><dataObjects><CompositeFrame id="f">
  <FrameDefaults><DefaultLocale><TimeZone>Europe/Oslo</TimeZone></DefaultLocale></FrameDefaults>
  <OperatingDay id="day"><CalendarDate>2026-01-12</CalendarDate></OperatingDay>
  ${both(
    (name, idOf) => `
    <Notice id="${idOf('Notice')}"><Text>${name}</Text></Notice>
    <noticeAssignments>${['line', 'journey', 'call']
      .map(
        (kind) => `<NoticeAssignment id="${name}-${kind}-notice">
          <NoticeRef ref="${idOf('Notice')}"/><NoticedObjectRef ref="${name}-${kind}"/></NoticeAssignment>`,
      )
      .join('')}</noticeAssignments>
    <Network id="${idOf('Network')}"><Name>${name}</Name></Network>
    <Line id="${name}-line"><Name>${name}</Name><RepresentedByGroupRef ref="${idOf('Network')}"/></Line>
    <ScheduledStopPoint id="${name}-start"><Name>${name}</Name></ScheduledStopPoint>
    <ScheduledStopPoint id="${name}-end"><Name>End</Name></ScheduledStopPoint>
    <PassengerStopAssignment id="${name}-assignment">
      <ScheduledStopPointRef ref="${name}-start"/><QuayRef ref="${idOf('Quay')}"/></PassengerStopAssignment>
    <JourneyPattern id="${name}-pattern"><pointsInSequence>
      <StopPointInJourneyPattern id="${name}-call" order="1"><ScheduledStopPointRef ref="${name}-start"/>
      </StopPointInJourneyPattern>
      <StopPointInJourneyPattern id="${name}-last" order="2"><ScheduledStopPointRef ref="${name}-end"/>
      </StopPointInJourneyPattern>
    </pointsInSequence></JourneyPattern>
    <ServiceJourney id="${name}-journey"><Name>${name}</Name>
      <JourneyPatternRef ref="${name}-pattern"/><LineRef ref="${name}-line"/><passingTimes>
      <TimetabledPassingTime><StopPointInJourneyPatternRef ref="${name}-call"/>
        <DepartureTime>07:00:00</DepartureTime></TimetabledPassingTime>
      <TimetabledPassingTime><StopPointInJourneyPatternRef ref="${name}-last"/>
        <ArrivalTime>08:00:00</ArrivalTime></TimetabledPassingTime>
    </passingTimes></ServiceJourney>
    <DatedServiceJourney id="${idOf('DatedServiceJourney')}">
      <ServiceJourneyRef ref="${name}-journey"/><OperatingDayRef ref="day"/></DatedServiceJourney>`,
  )}
</CompositeFrame></dataObjects></PublicationDelivery>`;

test('notices, dated journeys, networks and quays keep a Nordic id, and the plain one is told apart', {
  tags: 'slow',
}, async () => {
  const run = await runOn({ 'all.xml': DELIVERY }, { to: 'import', set: { codespace: 'ABC' } });
  expect(run.failure).toBeUndefined();
  const queries = [
    ['Notice', 'select text, id from target.notices'],
    ['Notice', 'select name, unnest(notice_ids) from target.lines'],
    ['Notice', 'select name, unnest(notice_ids) from target.journeys'],
    ['Notice', 'select name, unnest(notice_ids) from target.pattern_stops join target.stops on id = stop_id'],
    ['Network', 'select name, id from target.networks'],
    ['Network', 'select name, network_id from target.lines'],
    ['Quay', "select name, quay_id from target.stops where name != 'End'"],
    [
      'DatedServiceJourney',
      'select name, ids.id from target.dated_journey_ids as ids join target.journeys on journeys.id = journey_id',
    ],
  ];
  for (const [type, query] of queries)
    expect(await run.query(`${query} order by all`), query).toEqual([
      `bare ABC:${type}:1${SUFFIX}`,
      `nordic ABC:${type}:1`,
    ]);
});
