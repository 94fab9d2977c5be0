import { withDatabase } from '../../base/database.js';
import { readSql } from '../../base/package.js';
import { attachTimetableFile } from '../../stages/import/attach-file.js';
import { folderOf } from './files.js';

// Small synthetic deliveries, with every object in a GeneralFrame.

export const ref = (name, id) => `<${name}Ref ref="${id}"/>`;
export const tag = (name, ...content) => `<${name}>${content.join('')}</${name}>`;
export const object = (name, id, ...content) => `<${name} id="${id}" version="1">${content.join('')}</${name}>`;

export const delivery = (members, { zone = 'Europe/Oslo', frame = '' } = {}) =>
  `<PublicationDelivery xmlns="http://www.netex.org.uk/netex"><ParticipantRef>TST</ParticipantRef><dataObjects><GeneralFrame id="frame">${frame}
  ${zone ? tag('FrameDefaults', tag('DefaultLocale', tag('TimeZone', zone))) : ''}<members>${[members].flat(2).join('\n')}</members></GeneralFrame></dataObjects></PublicationDelivery>`;

export const stopPoint = (id, latitude, ...more) =>
  object(
    'ScheduledStopPoint',
    id,
    tag('Name', id),
    tag('Location', tag('Longitude', 10), tag('Latitude', latitude)),
    ...more,
  );

export const pattern = (id, stops, ...more) =>
  object(
    'ServiceJourneyPattern',
    id,
    tag('RouteView', ref('Line', 'L')),
    ...more,
    tag(
      'pointsInSequence',
      ...[...stops].map((stop, at) =>
        object('StopPointInJourneyPattern', `${id}${at + 1}`, ref('ScheduledStopPoint', stop)),
      ),
    ),
  );

/** Each time is a departure, or else the content of its passing time. */
export const passingTimes = (...times) =>
  tag(
    'passingTimes',
    ...times.map((time) =>
      tag('TimetabledPassingTime', time.startsWith('<') ? time : tag('DepartureTime', `${time}:00`)),
    ),
  );

export const ON_MONDAY = tag('dayTypes', ref('DayType', 'monday'));

export const journey = (id, ...content) => object('ServiceJourney', id, ref('ServiceJourneyPattern', 'P'), ...content);

/** A line, the stops A, B and C, the pattern P through them, and a day type for Monday 2 February 2026. */
export const NETWORK = [
  object('Operator', 'O', tag('Name', 'Buses'), tag('ContactDetails', tag('Url', 'https://example.org'))),
  object('Line', 'L', tag('Name', 'Town'), tag('TransportMode', 'bus'), ref('Operator', 'O')),
  [stopPoint('A', 60), stopPoint('B', 60.01), stopPoint('C', 60.02)],
  pattern('P', 'ABC'),
  object('DayType', 'monday'),
  tag('DayTypeAssignment', tag('Date', '2026-02-02'), ref('DayType', 'monday')),
];

const QUERIES = {
  days: 'select distinct day(date) from target.dated_journeys order by all',
  calls: `
    select source_id, string_agg(concat(split_part(stop_id, ':', 3), ' ', printf('%02d:%02d', time // 3600, time // 60 % 60)), ' ' order by position)
    from (select *, coalesce(departure, arrival) as time from target.passing_times) join target.journeys on id = journey_id join target.pattern_stops using (pattern_id, position)
    group by id, source_id order by all`,
  leftOut: 'select id, reason, detail from target.left_out_journeys order by all',
  notes: 'select kind from target.import_notes order by all',
  notCarried: readSql('stages/import/not_carried.sql'),
};

/** Reads one delivery, or files by name, in memory, and gives the rows of some queries as texts. */
export const read = (files, more = {}) =>
  withDatabase({ cores: 1 }, async (database) => {
    await attachTimetableFile(database, folderOf(typeof files === 'string' ? { 'a.xml': files } : files));
    const found = {};
    for (const [name, sql] of Object.entries({ ...QUERIES, ...more }))
      found[name] = (await database.rows(sql)).map((row) =>
        Object.values(row)
          .filter((value) => value !== null)
          .join(' '),
      );
    return found;
  });
