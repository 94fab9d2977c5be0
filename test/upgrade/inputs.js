// The synthetic inputs of the fixtures. Only make.js reads this: a fixture carries the inputs that its test needs.
import bindings from 'gtfs-realtime-bindings';

const tags = (fields) =>
  Object.entries(fields)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `<${name}>${value}</${name}>`)
    .join('');

/** A response of the scheduled feed, from rows such as "WF800 2024-01-12 BOO 07:00 LKN 07:25", with " C" if cancelled. */
function scheduled(time, rows) {
  const flights = rows.map((text, index) => {
    const [flight, date, origin, std, destination, sta, cancelled] = text.split(' ');
    const [, airline, number, suffix] = /^(..)(\d+)(\D)?$/.exec(flight);
    return `<flight id="${index + 1}">${tags({
      'airline.designator': airline,
      'flight.number': number,
      'operational.suffix': suffix,
      'date.of.operation': `${date}Z`,
      'departure.station': origin,
      std: `${std}:00Z`,
      'arrival.station': destination,
      sta: `${sta}:00Z`,
      'service.type': 'J',
      cancelled,
    })}</flight>\n`;
  });
  return `<flights airport="BOO" time="${time}:00Z">\n${flights.join('')}</flights>\n`;
}

/** A response of the status feed, from rows such as "17 WF800 D 2024-01-12T07:00 LKN", with a status such as " E 07:10". */
function status(time, airport, rows) {
  const flights = rows.map((text) => {
    const [id, flight_id, arr_dep, at, farEnd, code, clock] = text.split(' ');
    const fields = { airline: flight_id.slice(0, 2), flight_id, schedule_time: `${at}:00Z`, arr_dep, airport: farEnd };
    const news = code ? `<status code="${code}"${clock ? ` time="${at.slice(0, 11)}${clock}:00Z"` : ''}/>` : '';
    return `<flight uniqueID="${id}">${tags(fields)}${news}</flight>\n`;
  });
  return `<airport name="${airport}"><flights lastUpdate="${time}:00Z">\n${flights.join('')}</flights></airport>\n`;
}

const on = (dates, ...rows) => dates.flatMap((date) => rows.map((row) => row.replace(' ', ` ${date} `)));

const FLIGHTS = [
  // The clocks change on the 31st.
  ...on(
    ['2024-03-29', '2024-03-30', '2024-03-31'],
    'WF810 BOO 05:00 RET 05:25',
    'WF810 RET 05:40 LKN 06:00',
    'WF810 LKN 06:15 BOO 06:40',
    'SK4100 OSL 22:30 BOO 23:55',
  ),
  // None of these continues the one before: too long a layover, another airport, another suffix, too early a start.
  ...on(
    ['2024-03-30'],
    'WF810 BOO 08:40 SVJ 09:10',
    'WF810 TOS 09:20 BOO 10:05',
    'WF810A BOO 10:15 EVE 10:50',
    'WF810A EVE 10:45 TOS 11:25',
  ),
  'WF810 2024-03-30 TOS 15:00 BOO 15:45 C',
  'WF810 2024-03-30 BOO 17:00 CPH 19:00',
  // The fix mends the first of these and deletes the second.
  'VF810 2024-03-30 BOO 20:00 LKN 20:25',
  'WF9999 2024-03-30 BOO 12:00 LKN 12:25',
];

const flights = {
  'dump.xml': scheduled('2024-03-28T03:00', FLIGHTS),
  'given/fix.sql':
    "update scheduled_rows set airline = 'WF' where airline = 'VF';\ndelete from scheduled_rows where flight_number = '9999';\n",
  'given/next.xml': scheduled('2024-03-29T03:00', [...FLIGHTS.slice(4), 'DY340 2024-04-01 OSL 07:00 BOO 08:30']),
};

const unfinished = {
  'dump/BOO.xml': status('2024-01-11T03:00', 'BOO', [
    '1 WF820 D 2024-01-12T07:00 LKN',
    '2 WF821 A 2024-01-12T10:30 SVJ',
    '3 WF830 D 2024-01-12T12:00 RET',
  ]),
  'dump/LKN.xml': status('2024-01-11T03:00', 'LKN', [
    '1 WF820 A 2024-01-12T07:25 BOO',
    '4 WF820 D 2024-01-12T07:45 SVJ',
  ]),
  'dump/SVJ.xml': status('2024-01-11T03:00', 'SVJ', [
    '4 WF820 A 2024-01-12T08:05 LKN',
    '2 WF821 D 2024-01-12T10:00 BOO',
  ]),
};

const gtfs = Object.fromEntries(
  Object.entries({
    agency: [
      'agency_id,agency_name,agency_url,agency_timezone,agency_lang',
      'SYN,Synthetic Bus,https://example.org,Europe/Oslo,no',
    ],
    stops: [
      'stop_id,stop_code,stop_name,stop_lat,stop_lon,location_type,parent_station',
      'S,,Sentrum,60.0,10.0,1,',
      'A,1,Sentrum A,60.0,10.0,0,S',
      'B,2,Brua,60.01,10.0,,',
      'C c,,"Sjøen, kai",60.04,10.0,,',
    ],
    routes: [
      'route_id,route_short_name,route_long_name,route_type,route_color',
      '1,1,Sentrum-Sjøen,3,00AA00',
      '2,2,Brutrikken,0,',
    ],
    trips: [
      'route_id,service_id,trip_id,trip_headsign,direction_id,wheelchair_accessible',
      '1,week,out,Sjøen,0,1',
      '1,week,back,Sentrum,1,1',
      '2,extra,shuttle,Brua,0,',
      '1,never,idle,Sjøen,0,',
    ],
    stop_times: [
      'trip_id,arrival_time,departure_time,stop_id,stop_sequence,pickup_type,drop_off_type',
      'out,23:50:00,23:50:00,A,1,,',
      'out,23:55:00,23:56:00,B,2,3,3',
      'out,24:05:00,24:05:00,C c,3,,',
      'back,7:00:00,7:00:00,C c,10,,',
      'back,,,B,15,,',
      'back,7:16:00,7:16:00,A,20,,',
      'shuttle,09:00:00,09:00:00,A,1,,',
      'shuttle,09:05:00,09:05:00,B,2,,',
      'idle,12:00:00,12:00:00,A,1,,',
      'idle,12:15:00,12:15:00,C c,2,,',
    ],
    frequencies: ['trip_id,start_time,end_time,headway_secs', 'shuttle,09:00:00,10:00:00,1800'],
    calendar: [
      'service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,start_date,end_date',
      'week,1,1,1,1,1,0,0,20240108,20240116',
    ],
    calendar_dates: ['service_id,date,exception_type', 'week,20240110,2', 'week,20240113,1', 'extra,20240114,1'],
  }).map(([name, lines]) => [`feed/${name}.txt`, `${lines.join('\n')}\n`]),
);

const object = (type, id, content = '', more = '') =>
  `<${type} id="SYN:${type}:${id}" version="1"${more}>${content}</${type}>\n`;
const ref = (type, id) => `<${type}Ref ref="SYN:${type}:${id}"/>`;
const each = (items, make) => items.map(make).join('');
const STOPS = ['A', 'B', 'C', 'D'];

const dayType = (id, ...days) =>
  object(
    'DayType',
    id,
    days.length > 0
      ? `<properties>${each(days, (names) => `<PropertyOfDay><DaysOfWeek>${names}</DaysOfWeek></PropertyOfDay>`)}</properties>`
      : '',
  );

const journey = (id, hour, dayTypes) =>
  object(
    'ServiceJourney',
    id,
    `${dayTypes.length > 0 ? `<dayTypes>${each(dayTypes, (name) => ref('DayType', name))}</dayTypes>` : ''}${ref('JourneyPattern', 1)}<passingTimes>${each(
      STOPS,
      (stop, index) =>
        `<TimetabledPassingTime>${ref('StopPointInJourneyPattern', stop)}${tags({ [index < 3 ? 'DepartureTime' : 'ArrivalTime']: `${hour}:${index}5:00` })}</TimetabledPassingTime>`,
    )}</passingTimes>`,
  );

const datedJourney = (id, day, alteration) =>
  object(
    'DatedServiceJourney',
    `${id}-${day}`,
    tags({ ServiceAlteration: alteration }) + ref('ServiceJourney', id) + ref('OperatingDay', day),
  );

const netex = {
  'delivery/SYN_1.xml': `<?xml version="1.0" encoding="UTF-8"?>
<PublicationDelivery xmlns="http://www.netex.org.uk/netex" version="1.15:NO-NeTEx-networktimetable:1.5">
<PublicationTimestamp>2024-01-01T00:00:00</PublicationTimestamp><ParticipantRef>SYN</ParticipantRef>
<dataObjects><CompositeFrame id="SYN:CompositeFrame:1" version="1">
<FrameDefaults><DefaultLocale><TimeZone>Europe/Oslo</TimeZone><DefaultLanguage>no</DefaultLanguage></DefaultLocale></FrameDefaults>
<frames><ResourceFrame id="SYN:ResourceFrame:1" version="1"><organisations>
${each(['Authority', 'Operator'], (type, index) =>
  object(
    type,
    1,
    tags({
      CompanyNumber: index + 1,
      Name: `Synthetic ${type}`,
      LegalName: `Synthetic ${type} AS`,
      ContactDetails: tags({ Phone: 1, Url: 'https://example.org' }),
    }),
  ),
)}</organisations></ResourceFrame>
<SiteFrame id="SYN:SiteFrame:1" version="1"><stopPlaces>
${each(STOPS, (stop, index) =>
  object(
    'StopPlace',
    stop,
    `<Name>Kai ${stop}</Name><quays>${object('Quay', stop, `<Centroid><Location>${tags({ Longitude: 10, Latitude: `60.0${2 * index}` })}</Location></Centroid>`)}</quays>`,
  ),
)}</stopPlaces></SiteFrame>
<ServiceFrame id="SYN:ServiceFrame:1" version="1">
${object('Network', 1, `<Name>Synthetic network</Name>${ref('Authority', 1)}`)}
<routes>${object('Route', 1, `<Name>A-D</Name>${ref('Line', 1)}<DirectionType>outbound</DirectionType>`)}</routes>
<lines>${object('Line', 1, `${tags({ Name: 'Kystbussen', TransportMode: 'bus', TransportSubmode: tags({ BusSubmode: 'localBus' }), PublicCode: 1 })}${ref('Operator', 1)}<RepresentedByGroupRef ref="SYN:Network:1"/>`)}</lines>
<destinationDisplays>
${object('DestinationDisplay', 'D', `<FrontText>Dalen</FrontText><vias>${each(['C', 'B'], (via) => `<Via>${ref('DestinationDisplay', via)}</Via>`)}</vias>`)}
${object('DestinationDisplay', 'B', '<FrontText>Brua</FrontText>')}
${object('DestinationDisplay', 'C', '<FrontText>Sjøen</FrontText>')}
</destinationDisplays>
<scheduledStopPoints>${each(STOPS, (stop) => object('ScheduledStopPoint', stop, `<Name>Kai ${stop}</Name>`))}</scheduledStopPoints>
<stopAssignments>${each(STOPS, (stop, index) => object('PassengerStopAssignment', stop, ref('ScheduledStopPoint', stop) + ref('Quay', stop), ` order="${index + 1}"`))}</stopAssignments>
<journeyPatterns>${object(
    'JourneyPattern',
    1,
    `${ref('Route', 1)}<pointsInSequence>${each(STOPS, (stop, index) =>
      object(
        'StopPointInJourneyPattern',
        stop,
        ref('ScheduledStopPoint', stop) + (index === 0 ? ref('DestinationDisplay', 'D') : ''),
        ` order="${index + 1}"`,
      ),
    )}</pointsInSequence>`,
  )}</journeyPatterns>
</ServiceFrame>
<ServiceCalendarFrame id="SYN:ServiceCalendarFrame:1" version="1">
<dayTypes>${dayType('some', 'Monday Wednesday', 'Friday')}${dayType('weekend', 'Weekend')}${dayType('extra')}</dayTypes>
<operatingDays>${each([16, 18], (day) => object('OperatingDay', day, `<CalendarDate>2024-01-${day}</CalendarDate>`))}</operatingDays>
<operatingPeriods>${object('OperatingPeriod', 1, tags({ FromDate: '2024-01-08T00:00:00', ToDate: '2024-01-15T00:00:00' }))}</operatingPeriods>
<dayTypeAssignments>${each(
    [
      ref('OperatingPeriod', 1) + ref('DayType', 'some'),
      `<Date>2024-01-10</Date>${ref('DayType', 'some')}<isAvailable>false</isAvailable>`,
      ref('OperatingPeriod', 1) + ref('DayType', 'weekend'),
      `<Date>2024-01-23</Date>${ref('DayType', 'extra')}`,
    ],
    (content, index) => object('DayTypeAssignment', index + 1, content, ` order="${index + 1}"`),
  )}</dayTypeAssignments>
</ServiceCalendarFrame>
<TimetableFrame id="SYN:TimetableFrame:1" version="1"><vehicleJourneys>
${journey('several', '07', ['weekend', 'some', 'extra'])}${journey('one', '08', ['some'])}${journey('dated', '09', [])}${journey('both', 10, ['extra'])}${journey('cancelled', 11, [])}
${datedJourney('dated', 16)}${datedJourney('dated', 18, 'cancellation')}${datedJourney('both', 18)}${datedJourney('cancelled', 16, 'cancellation')}
</vehicleJourneys></TimetableFrame>
</frames></CompositeFrame></dataObjects></PublicationDelivery>
`,
};

// publish looks at today's date. These flights stay in the future, and are too few a day for the years before them to count as blank.
const WEEK = [1, 2, 3, 4, 5, 6, 7].map((day) => `2099-02-0${day}`);
const TO_BERGEN = on(WEEK, 'SK251 OSL 07:00 BGO 07:55', 'SK252 BGO 09:00 OSL 09:55');
const TO_TRONDHEIM = on(WEEK, 'DY740 OSL 12:00 TRD 12:55');

const publication = {
  'dump.xml': scheduled('2099-01-30T03:00', [...TO_BERGEN, ...TO_TRONDHEIM]),
  'given/shrunk.xml': scheduled('2099-01-29T03:00', TO_TRONDHEIM),
  'given/next.xml': scheduled('2099-01-31T03:00', [...TO_BERGEN, ...TO_TRONDHEIM.slice(1)]),
};

// punctuality leaves out what is not yet due, so these days are past.
const watched = (dates) =>
  on(
    dates,
    'WF800 BOO 07:00 LKN 07:25',
    'WF800 LKN 07:45 SVJ 08:05',
    'WF802 BOO 09:00 LKN 09:25',
    'SK4101 BOO 11:00 OSL 12:30',
  );

const observations = {
  'dump.xml': scheduled('2024-01-11T03:00', watched(['2024-01-12', '2024-01-13'])),
  // It lacks the day that was watched, which then has only its kept plan.
  'later.xml': scheduled('2024-01-13T03:00', watched(['2024-01-13', '2024-01-14'])),
  'given/recorded/1.xml': status('2024-01-12T06:50', 'BOO', [
    '1 WF800 D 2024-01-12T07:00 LKN E 07:10',
    '2 WF802 D 2024-01-12T09:00 LKN',
    '9 SK9000 D 2024-01-12T10:00 CPH',
  ]),
  'given/recorded/2.xml': status('2024-01-12T06:53', 'BOO', ['2 WF802 D 2024-01-12T09:00 LKN C']),
  'given/recorded/3.xml': status('2024-01-12T06:56', 'BOO', ['1 WF800 D 2024-01-12T07:00 LKN E 07:20']),
  'given/recorded/4.xml': status('2024-01-12T08:00', 'BOO', ['1 WF800 D 2024-01-12T07:00 LKN D 07:22']),
  'given/recorded/5.xml': status('2024-01-12T08:01', 'LKN', [
    '1 WF800 A 2024-01-12T07:25 BOO A 07:46',
    '3 WF800 D 2024-01-12T07:45 SVJ D 07:58',
  ]),
  // Its first row is no news.
  'given/unrecorded/6.xml': status('2024-01-12T11:30', 'BOO', [
    '1 WF800 D 2024-01-12T07:00 LKN D 07:22',
    '4 SK4101 D 2024-01-12T11:00 OSL D 11:04',
  ]),
  'given/unrecorded/7.xml': status('2024-01-13T07:30', 'BOO', ['5 WF800 D 2024-01-13T07:00 LKN D 07:01']),
};

const archived = (day, ...rows) =>
  scheduled(`2024-02-${day}T03:00`, on(['2024-02-05', '2024-02-06'], 'SK251 OSL 06:00 BGO 06:55', ...rows));

const backfill = {
  'given/archive/2024-02-01.xml': archived(
    '01',
    'WF800 BOO 07:00 LKN 07:25',
    'WF800 LKN 07:45 SVJ 08:05',
    'WF802 BOO 09:00 LKN 09:25',
  ),
  'given/archive/2024-02-02.xml': archived('02', 'WF800 BOO 07:05 LKN 07:30', 'WF800 LKN 07:45 SVJ 08:05 C'),
  'given/2024-02-03.xml': archived('03', 'WF800 BOO 07:05 LKN 07:30', 'WF802 BOO 09:00 LKN 09:25'),
};

const fixed = {
  ...gtfs,
  'given/fix.sql': `update gtfs_stop_times set departure_time = '7:01:00' where trip_id = 'back' and stop_id = 'C c';
delete from gtfs_frequencies;
insert into gtfs_calendar_dates (service_id, date, exception_type) values ('extra', '20240115', '1');
`,
};

const merged = {
  ...gtfs,
  'dump.xml': scheduled('2024-01-11T03:00', watched(['2024-01-12', '2024-01-13'])),
  'given/extra.csv':
    'flight,origin,departs,destination,arrives,first_date,last_date,weekdays\nWF412,TRF,12:00,BGO,12:50,2024-01-12,2024-01-13,Fri\n',
};

/** A response of VATSIM's feed, from pilots such as "SAS1 60 400": a callsign, a latitude and a speed. */
const vatsimAt = (time, ...pilots) =>
  JSON.stringify({
    general: { version: 3, update_timestamp: `2024-01-12T${time}:00Z` },
    pilots: pilots.map((text) => {
      const [callsign, latitude, groundspeed] = text.split(' ');
      return {
        callsign,
        latitude: Number(latitude),
        longitude: 11,
        altitude: 100 * groundspeed,
        groundspeed: Number(groundspeed),
        heading: 10,
        logon_time: '2024-01-12T09:50:00Z',
        flight_plan: { aircraft_short: 'B738', departure: 'ENGM', arrival: 'ENBO' },
      };
    }),
  });

const vatsim = {
  'given/recorded/1.json': vatsimAt('10:00', 'SAS1 60 0', 'WIF2 60 0'),
  'given/recorded/2.json': vatsimAt('10:30', 'SAS1 62 400', 'WIF2 61 300'),
  'given/unrecorded/3.json': vatsimAt('11:00', 'SAS1 65 450', 'NOZ3 60 0'),
};

/**
 * What the status feed says of an airport at the time `now`, since a fetch goes by the clock. Oslo has two flights each
 * way to Bergen on each of the next four days, and the first of all leaves `delay` minutes later.
 */
export function statusOf(airport, now, delay) {
  const minute = (instant) => new Date(instant).toISOString().slice(0, 16);
  const midnight = Date.parse(minute(now).slice(0, 10));
  const rows = Array.from({ length: 16 }, (_, id) => {
    const turn = id % 4;
    const [origin, destination] = turn % 2 === 0 ? ['OSL', 'BGO'] : ['BGO', 'OSL'];
    const hours = 24 * (1 + Math.floor(id / 4)) + 8 + 3 * turn;
    const departs = midnight + (60 * hours + (id === 0 ? delay : 0)) * 60_000;
    const flight = `${id + 1} SK25${turn}`;
    if (airport === origin) return `${flight} D ${minute(departs)} ${destination}`;
    return airport === destination ? `${flight} A ${minute(departs + 55 * 60_000)} ${origin}` : [];
  });
  return status(minute(now), airport, rows.flat());
}

/** A GTFS-realtime feed at a time on 12 January, from the stop updates of each trip. */
function updatesAt(time, stopsByTrip) {
  const header = { gtfsRealtimeVersion: '2.0', timestamp: Date.parse(`2024-01-12T${time}Z`) / 1000 };
  const entity = Object.entries(stopsByTrip).map(([tripId, stopTimeUpdate]) => ({
    id: tripId,
    tripUpdate: { trip: { tripId, startDate: '20240112' }, stopTimeUpdate },
  }));
  return bindings.transit_realtime.FeedMessage.encode({ header, entity }).finish();
}

const trips = {
  ...gtfs,
  'recorded/1.pb': updatesAt('05:50', {
    back: [{ stopId: 'C c', departure: { delay: 120 } }],
    out: [{ stopId: 'B', scheduleRelationship: 1 }],
  }),
};

/** The files of each fixture, by path. */
export const INPUTS = {
  flights,
  unfinished,
  gtfs,
  netex,
  publication,
  observations,
  backfill,
  fixed,
  merged,
  vatsim,
  trips,
  borrowed: {},
};
