import type { Listing } from '../../../base/batches.js';
import { type Child, field, group, streamed, type XmlElement } from '../../../base/xml/builder.js';
import type { Keyed } from '../../../timetable/model.js';
import type { Timetable } from '../../../timetable/timetable.js';
import { keyList } from './details.js';
import { derivedId, localRef, object, sharedRef } from './objects.js';

// A journey may not have both day types and dated journeys, so one that has an id for any date gets one for each.

export const IS_DATED = 'in (select journey_id from dated_journey_ids)';

const DATES = `(from dated_journeys where journey_id ${IS_DATED})`;

export interface DatedJourney extends Keyed {
  id: string | null;
  journey_id: string;
  date: string;
  private_code: string | null;
}

export const DATED_JOURNEYS: Listing = {
  rows: `
    from ${DATES} left join dated_journey_ids using (journey_id, date)
    join (select id as journey_id, line_id from line_journeys) using (journey_id)
    order by line_id, journey_id, date`,
};

const dayId = (codespace: string, date: string): string => `${codespace}:OperatingDay:${date}`;

export const datedJourney = (codespace: string, dated: DatedJourney): XmlElement =>
  object(
    dated.id ?? `${derivedId('DatedServiceJourney', dated.journey_id)}-on-${dated.date}`,
    keyList(dated),
    field('PrivateCode', dated.private_code),
    localRef('ServiceJourneyRef', dated.journey_id),
    sharedRef('OperatingDayRef', dayId(codespace, dated.date)),
  );

export const operatingDays = (timetable: Timetable): Child =>
  timetable.dataset.has.dated_journey_ids &&
  group(
    'operatingDays',
    streamed(
      timetable.list<{ date: string }>({ rows: `select distinct date from ${DATES} order by date` }),
      ({ date }) => object(dayId(timetable.dataset.codespace, date), field('CalendarDate', date)),
    ),
  );
