import { parse } from 'csv-parse/sync';
import { exportTimetable } from '../../index.js';
import { folderOf, unzip } from './files.js';

/** A small synthetic feed: a bus each way on weekdays, between a station's platform and two stops. */
export const FEED = {
  'agency.txt': 'agency_id,agency_name,agency_url,agency_timezone\nTOW,Town Bus,https://example.org,Europe/Oslo\n',
  'stops.txt':
    'stop_id,stop_name,stop_lat,stop_lon,location_type,parent_station\nS,Sentrum,60.0,10.0,1,\nA,Sentrum A,60.0,10.0,0,S\nB,Brua,60.01,10.0,,\nC,Sjøen,60.04,10.0,,\n',
  'routes.txt': 'route_id,route_short_name,route_long_name,route_type,route_color\n1,1,Sentrum-Sjøen,3,00AA00\n',
  'trips.txt': 'route_id,service_id,trip_id,trip_headsign,direction_id\n1,week,out,Sjøen,0\n1,week,back,Sentrum,1\n',
  'stop_times.txt':
    'trip_id,arrival_time,departure_time,stop_id,stop_sequence\nout,23:50:00,23:50:00,A,1\nout,23:55:00,23:56:00,B,2\nout,24:05:00,24:05:00,C,3\nback,7:00:00,7:00:00,C,10\nback,7:15:00,7:15:00,A,20\n',
  'calendar.txt':
    'service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,start_date,end_date\nweek,1,1,1,1,1,0,0,20260105,20260130\n',
  'calendar_dates.txt': 'service_id,date,exception_type\nweek,20260114,2\nweek,20260117,1\n',
};

export async function exported(work, format, { set, filter = {}, ...more } = {}) {
  const out = `${folderOf()}/${format}.zip`;
  const { from = '', to = '', ...selection } = filter;
  const dates = from || to ? `${from}..${to}` : undefined;
  await exportTimetable({ work, settings: set, format, out, dates, ...selection, ...more });
  return out;
}

/** Each file's rows, as objects, from a zip or from files by name. */
export const tablesOf = async (zip) =>
  Object.fromEntries(
    Object.entries(typeof zip === 'string' ? await unzip(zip) : zip).map(([name, text]) => [
      name.replace('.txt', ''),
      parse(text, { columns: true, trim: true, bom: true, relax_column_count: true }),
    ]),
  );

const ORDER = {
  trips: 'trip_id',
  stop_times: 'trip_id',
  frequencies: 'trip_id',
  stops: 'stop_id',
  calendar: 'service_id',
  calendar_dates: 'service_id',
};

/** A feed's files in the order that gtfs-utils needs. */
export const sortedReader = (tables) =>
  async function* (name) {
    const key = (row) => `${row[ORDER[name]]}\0${row.date ?? ''}`;
    yield* (tables[name] ?? []).toSorted((a, b) => Number(key(a) > key(b)) - Number(key(a) < key(b)));
  };
