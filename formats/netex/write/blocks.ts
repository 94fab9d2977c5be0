// The VehicleScheduleFrame in a Nordic delivery's shared file. A block is the journeys that one vehicle makes in a day.
import type { ListedRow, Listing } from '../../../base/batches.js';
import { type Child, field, group, streamed, type XmlElement } from '../../../base/xml/builder.js';
import type { Timetable } from '../../../timetable/timetable.js';
import { localRef, object, sharedRef } from './objects.js';

/** The queries that give the blocks, each with a list of its day types and a list of its journeys. */
const BLOCKS = {
  rows: 'formats/netex/write/listings/blocks.sql',
  lists: {
    day_type_ids: 'formats/netex/write/listings/block_day_types.sql',
    journey_ids: 'formats/netex/write/listings/block_journeys.sql',
  },
} satisfies Listing;

function block({ id, private_code, day_type_ids, journey_ids }: ListedRow<typeof BLOCKS>): XmlElement {
  const dayTypes = day_type_ids.map((dayType) => localRef('DayTypeRef', dayType));
  const journeys = journey_ids.map((journey) => sharedRef('VehicleJourneyRef', journey));
  return object(id, field('PrivateCode', private_code), group('dayTypes', dayTypes), group('journeys', journeys));
}

/** The blocks, each with its journeys in the order that they leave. */
export const vehicleScheduleFrame = (timetable: Timetable): Child =>
  timetable.dataset.has.blocks &&
  object(
    `${timetable.dataset.codespace}:VehicleScheduleFrame:shared`,
    group('blocks', streamed(timetable.list(BLOCKS), block)),
  );
