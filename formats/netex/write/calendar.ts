import type { Listing } from '../../../base/batches.js';
import { addDays, WEEKDAYS } from '../../../base/dates.js';
import { type Child, field, group, streamed, type XmlElement } from '../../../base/xml/builder.js';
import { weeklyCalendars } from '../../../timetable/calendars.js';
import type { Timetable } from '../../../timetable/timetable.js';
import { IS_DATED, operatingDays } from './dated-journeys.js';
import { derivedId, localRef, object, ordered } from './objects.js';

/** Every consumer reads a list of dates alike, so only a calendar of more than a year's dates becomes a period. */
const MOST_LISTED_DATES = 366;

const DAY_TYPES: Listing = {
  rows: 'select day_type_id as id, min(date) as first_date from day_type_dates group by all order by first_date, id',
  lists: { dates: 'select day_type_id as id, date as position, date as item from day_type_dates' },
};

const PERIODS = weeklyCalendars(`
  select day_type_id as id, date from day_type_dates
  where id in (select day_type_id from day_type_dates group by all having count(*) > ${MOST_LISTED_DATES})`);

const WITH_PERIODS: Listing = {
  ...DAY_TYPES,
  rows: `from (${DAY_TYPES.rows}) left join (select id, period from (${PERIODS}) as period where len(weekdays) > 0) using (id) order by first_date, id`,
};

const IN_USE = `select day_type_id from journey_day_types join journeys on id = journey_id where block_id is not null or not id ${IS_DATED}`;

interface DayType {
  id: string;
  dates: string[];
  period?: { first_date: string; last_date: string; weekdays: number[]; added: string[]; removed: string[] } | null;
}

const dayType = ({ id, period }: DayType): XmlElement =>
  object(
    id,
    group(
      'properties',
      group('PropertyOfDay', field('DaysOfWeek', period?.weekdays.map((day) => WEEKDAYS[day - 1]).join(' '))),
    ),
  );

const operatingPeriod = ({ id, period }: DayType): Child =>
  period &&
  object(
    derivedId('OperatingPeriod', id),
    field('FromDate', `${period.first_date}T00:00:00`),
    field('ToDate', `${period.last_date}T00:00:00`),
  );

function assignments({ id, dates, period }: DayType, nextOrder: () => number): Child {
  const dayTypeRef = localRef('DayTypeRef', id);
  const assignment = (owner: string, ...content: Child[]): XmlElement =>
    ordered(derivedId('DayTypeAssignment', owner), nextOrder(), content);
  const onDate = (date: string, more?: Child): XmlElement =>
    assignment(dates.length === 1 ? id : `${id}-${date}`, field('Date', date), dayTypeRef, more);
  if (!period) return dates.map((date) => onDate(date));
  return [
    assignment(id, localRef('OperatingPeriodRef', derivedId('OperatingPeriod', id)), dayTypeRef),
    period.added.map((date) => onDate(date)),
    period.removed.map((date) => onDate(date, field('isAvailable', false))),
  ];
}

export function calendarFrame(timetable: Timetable): XmlElement {
  const { codespace, first_date, last_date, has } = timetable.dataset;
  const all = last_date < addDays(first_date, MOST_LISTED_DATES) ? DAY_TYPES : WITH_PERIODS;
  const listing = has.dated_journey_ids
    ? { ...all, rows: `from (${all.rows}) where id in (${IN_USE}) order by first_date, id` }
    : all;
  const each = (make: (dayType: DayType) => Child): Child => streamed(timetable.list<DayType>(listing), make);
  let order = 0;
  return object(
    `${codespace}:ServiceCalendarFrame:shared`,
    group('dayTypes', each(dayType)),
    operatingDays(timetable),
    group('operatingPeriods', each(operatingPeriod)),
    group(
      'dayTypeAssignments',
      each((type) => assignments(type, () => ++order)),
    ),
  );
}
