// A synthetic GTFS feed of a dozen rows. A run on it takes as long as the work that every run has to do.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const FILES = {
  'agency.txt': ['agency_id,agency_name,agency_url,agency_timezone', 'A,Example Buses,https://example.org,Europe/Oslo'],
  'stops.txt': [
    'stop_id,stop_name,stop_lat,stop_lon',
    'S1,Harbour,59.90,10.70',
    'S2,Market,59.91,10.72',
    'S3,School,59.92,10.74',
  ],
  'routes.txt': ['route_id,agency_id,route_short_name,route_long_name,route_type', 'R,A,1,Harbour - School,3'],
  'calendar.txt': [
    'service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,start_date,end_date',
    'W,1,1,1,1,1,0,0,20300101,20300331',
  ],
  'trips.txt': ['route_id,service_id,trip_id', 'R,W,T1', 'R,W,T2'],
  'stop_times.txt': [
    'trip_id,arrival_time,departure_time,stop_id,stop_sequence',
    'T1,08:00:00,08:00:00,S1,1',
    'T1,08:05:00,08:05:00,S2,2',
    'T1,08:10:00,08:10:00,S3,3',
    'T2,09:00:00,09:00:00,S3,1',
    'T2,09:10:00,09:10:00,S1,2',
  ],
};

export function writeSmallFeed(folder: string): void {
  mkdirSync(folder, { recursive: true });
  for (const [name, rows] of Object.entries(FILES)) writeFileSync(join(folder, name), `${rows.join('\n')}\n`);
}
