// The calendar of a Nordic delivery. A day type is written as a list of dates or, if it has many, as a period with
// weekdays and exceptions.
import type { ItemOf, Listing } from '../../../base/batches.js';
import { addDays, WEEKDAYS } from '../../../base/dates.js';
import type { RowOf } from '../../../base/sql-files.js';
import { type Child, field, group, streamed, type XmlElement } from '../../../base/xml/builder.js';
import type { Timetable } from '../../../timetable/timetable.js';
import { operatingDays } from './dated-journeys.js';
import { derivedId, localRef, object, ordered } from './objects.js';

/** Every consumer reads a list of dates alike, so only a calendar of more than a year's dates becomes a period. */
const MOST_LISTED_DATES = 366;

type DayType = RowOf<'formats/netex/write/listings/day_types.sql'> &
  Partial<RowOf<'formats/netex/write/listings/day_types_with_periods.sql'>> & {
    dates: ItemOf<'formats/netex/write/listings/day_type_dates.sql'>[];
  };

function dayType({ id, period }: DayType): XmlElement {
  const weekdays = period?.weekdays.map((day) => WEEKDAYS[day - 1]).join(' ');
  return object(id, group('properties', group('PropertyOfDay', field('DaysOfWeek', weekdays))));
}

const operatingPeriod = ({ id, period }: DayType): Child =>
  period &&
  object(
    derivedId('OperatingPeriod', id),
    field('FromDate', `${period.first_date}T00:00:00`),
    field('ToDate', `${period.last_date}T00:00:00`),
  );

/** `nextOrder` numbers the assignments of all the day types. */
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
  // A timetable of a year or less cannot have a period, and is spared the search for them.
  const isShort = last_date < addDays(first_date, MOST_LISTED_DATES);
  const dayTypes = {
    rows: isShort
      ? 'formats/netex/write/listings/day_types.sql'
      : 'formats/netex/write/listings/day_types_with_periods.sql',
    lists: {
      dates: has.dated_journey_ids
        ? 'formats/netex/write/listings/needed_day_type_dates.sql'
        : 'formats/netex/write/listings/day_type_dates.sql',
    },
    parameters: { most_listed_dates: MOST_LISTED_DATES },
  } satisfies Listing;
  // A day type that is not needed is listed without dates, and is not written.
  const forEachDayType = (make: (dayType: DayType) => Child): Child =>
    streamed(timetable.list(dayTypes), (type) => type.dates.length > 0 && make(type));
  let order = 0;
  return object(
    `${codespace}:ServiceCalendarFrame:shared`,
    group('dayTypes', forEachDayType(dayType)),
    operatingDays(timetable),
    group('operatingPeriods', forEachDayType(operatingPeriod)),
    group(
      'dayTypeAssignments',
      forEachDayType((type) => assignments(type, () => ++order)),
    ),
  );
}
