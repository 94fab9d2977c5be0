import type { Listing } from '../../../base/batches.js';
import { type Child, field, group, streamed, type XmlElement } from '../../../base/xml/builder.js';
import type { Timetable } from '../../../timetable/timetable.js';
import { localRef, object, sharedRef } from './objects.js';

interface Block {
  id: string;
  private_code: string | null;
  day_type_ids: string[];
  journey_ids: string[];
}

const BLOCKS: Listing = {
  rows: 'from blocks order by id',
  lists: {
    day_type_ids:
      'select distinct block_id as id, day_type_id as position, day_type_id as item from journeys join journey_day_types on journey_id = journeys.id',
    journey_ids: `
      select block_id as id, struct_pack(departure, journey_id) as position, journey_id as item
      from journeys join passing_times on journey_id = journeys.id and position = 1`,
  },
};

const block = ({ id, private_code, day_type_ids, journey_ids }: Block): XmlElement =>
  object(
    id,
    field('PrivateCode', private_code),
    group(
      'dayTypes',
      day_type_ids.map((dayType) => localRef('DayTypeRef', dayType)),
    ),
    group(
      'journeys',
      journey_ids.map((journey) => sharedRef('VehicleJourneyRef', journey)),
    ),
  );

/** The blocks, each with its journeys in the order that they leave. */
export const vehicleScheduleFrame = (timetable: Timetable): Child =>
  timetable.dataset.has.blocks &&
  object(
    `${timetable.dataset.codespace}:VehicleScheduleFrame:shared`,
    group('blocks', streamed(timetable.list<Block>(BLOCKS), block)),
  );
