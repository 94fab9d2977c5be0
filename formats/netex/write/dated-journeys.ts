// A DatedServiceJourney is a journey on one date. A Nordic delivery has them for the journeys that had any in the
// input.
import type { ListedRow, Listing } from '../../../base/batches.js';
import { type Child, field, group, streamed, type XmlElement } from '../../../base/xml/builder.js';
import type { Timetable } from '../../../timetable/timetable.js';
import { keyList } from './details.js';
import { derivedId, localRef, object, sharedRef } from './objects.js';

export const DATED_JOURNEYS = { rows: 'formats/netex/write/listings/dated_journeys.sql' } satisfies Listing;

const operatingDayId = (codespace: string, date: string): string => `${codespace}:OperatingDay:${date}`;

export const datedJourney = (codespace: string, dated: ListedRow<typeof DATED_JOURNEYS>): XmlElement =>
  object(
    dated.id ?? `${derivedId('DatedServiceJourney', dated.journey_id)}-on-${dated.date}`,
    keyList(dated),
    field('PrivateCode', dated.private_code),
    localRef('ServiceJourneyRef', dated.journey_id),
    sharedRef('OperatingDayRef', operatingDayId(codespace, dated.date)),
  );

/** The dates that the dated journeys refer to. */
export function operatingDays(timetable: Timetable): Child {
  const { codespace, has } = timetable.dataset;
  if (!has.dated_journey_ids) return undefined;
  const days = timetable.list({ rows: 'formats/netex/write/listings/operating_days.sql' });
  return group(
    'operatingDays',
    streamed(days, ({ date }) => object(operatingDayId(codespace, date), field('CalendarDate', date))),
  );
}
