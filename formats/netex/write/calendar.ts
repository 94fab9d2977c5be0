import { WEEKDAYS } from '../../../base/dates.js';
import { type Child, field, group, type XmlElement } from '../../../base/xml/builder.js';
import { weeklyCalendar } from '../../../timetable/calendars.js';
import type { DayType, Timetable } from '../../../timetable/model.js';
import { derivedId, localRef, object, ordered } from './objects.js';

/** Every consumer reads a list of dates alike, so only a calendar of more than a year's dates becomes a period. */
const MOST_LISTED_DATES = 366;

interface Parts {
  dayType: XmlElement;
  period?: XmlElement;
  assignments: [id: string, content: Child][];
}

function partsOf({ id, dates }: DayType): Parts {
  const dayTypeRef = localRef('DayTypeRef', id);
  const onDate = (date: string, isRemoval = false): [string, Child] => [
    derivedId('DayTypeAssignment', dates.length === 1 ? id : `${id}-${date}`),
    [field('Date', date), dayTypeRef, isRemoval && field('isAvailable', false)],
  ];
  const weekly = dates.length > MOST_LISTED_DATES ? weeklyCalendar(dates) : undefined;
  if (!weekly?.weekdays.includes(true)) return { dayType: object(id), assignments: dates.map((date) => onDate(date)) };

  const periodId = derivedId('OperatingPeriod', id);
  const daysOfWeek = WEEKDAYS.filter((_, day) => weekly.weekdays[day]).join(' ');
  return {
    dayType: object(id, group('properties', group('PropertyOfDay', field('DaysOfWeek', daysOfWeek)))),
    period: object(periodId, field('FromDate', `${weekly.first}T00:00:00`), field('ToDate', `${weekly.last}T00:00:00`)),
    assignments: [
      [derivedId('DayTypeAssignment', id), [localRef('OperatingPeriodRef', periodId), dayTypeRef]],
      ...weekly.added.map((date) => onDate(date)),
      ...weekly.removed.map((date) => onDate(date, true)),
    ],
  };
}

export function calendarFrame({ dataset, dayTypes }: Timetable): XmlElement {
  const parts = dayTypes.map(partsOf);
  return object(
    `${dataset.codespace}:ServiceCalendarFrame:shared`,
    group(
      'dayTypes',
      parts.map(({ dayType }) => dayType),
    ),
    group(
      'operatingPeriods',
      parts.map(({ period }) => period),
    ),
    group(
      'dayTypeAssignments',
      parts.flatMap(({ assignments }) => assignments).map(([id, content], index) => ordered(id, index + 1, content)),
    ),
  );
}
