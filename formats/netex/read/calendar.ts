import { WEEKDAYS } from '../../../base/dates.js';
import { flagOf } from '../values.js';
import type { ReadNode } from './read-node.js';
import type { Extractors, Row } from './sink.js';
import { dateOf, fullValidityOf, spanOf, validityOf } from './validity.js';

const DAYS = [...WEEKDAYS, 'Weekdays', 'Weekend', 'Everyday', 'none'];

/** The properties that need a calendar of holidays, seasons or tides, each with the value that limits nothing. */
const ANY = { HolidayTypes: 'AnyDay', Seasons: 'Perennially', Tides: 'AllTides', DayEvent: 'anyDay' };

const wordsIn = (node: ReadNode, name: string): string[] => node.value(name)?.split(/\s+/) ?? [];

function propertyOf(node: ReadNode): Row {
  const days = wordsIn(node, 'DaysOfWeek').map((word) => DAYS.find((day) => day.toLowerCase() === word.toLowerCase()));
  const weeks = wordsIn(node, 'WeeksOfMonth');
  const date = ['DayOfYear', 'MonthOfYear', 'DayOfMonth'].map((name) => node.value(name)).find(Boolean);
  const [, month, day] = /^--(\d\d)?(?:-(\d\d))?/.exec(date ?? '') ?? [];
  const odd = [
    days.includes(undefined) && 'DaysOfWeek',
    weeks.some((week) => !/^([1-5]|EveryWeek)$/.test(week)) && 'WeeksOfMonth',
    date && !month && !day && 'the day or month',
    ...Object.entries(ANY).map(
      ([name, any]) => node.value(name) && !wordsIn(node, name).includes(any) && `${name} ${node.value(name)}`,
    ),
  ].find(Boolean);
  return {
    days_of_week: days.filter((each) => each !== undefined),
    weeks_of_month: weeks,
    month,
    day_of_month: day,
    not_understood: odd ? `${odd} on line ${node.line}` : undefined,
  };
}

const period: Extractors[string] = (node, sink) =>
  sink.add('periods', {
    validity_ids: validityOf(node, sink),
    ...spanOf(node),
    id: node.key,
    from_day_id: node.ref('FromOperatingDayRef'),
    to_day_id: node.ref('ToOperatingDayRef'),
  });

export const CALENDAR: Extractors = {
  DayType(node, sink): void {
    const own = { id: node.key, validity_ids: fullValidityOf(node, sink) };
    const properties = node.all('properties', 'PropertyOfDay').map(propertyOf);
    const hours = node.child('timebands');
    if (hours) properties.push({ days_of_week: [], not_understood: `timebands on line ${hours.take().line}` });
    for (const property of properties.length > 0 ? properties : [{ days_of_week: [] }])
      sink.add('day_types', { ...own, ...property });
  },
  OperatingDay(node, sink): void {
    const { date, fault } = dateOf(node, 'CalendarDate');
    sink.add('operating_days', { id: node.key, date, not_understood: fault, validity_ids: validityOf(node, sink) });
  },
  OperatingPeriod: period,
  UicOperatingPeriod: period,
  DayTypeAssignment(node, sink): void {
    const { date, fault } = dateOf(node, 'Date');
    sink.add('day_assignments', {
      day_type_id: node.ref('DayTypeRef'),
      date,
      period_id: node.ref('OperatingPeriodRef', 'UicOperatingPeriodRef'),
      operating_day_id: node.ref('OperatingDayRef'),
      is_available: flagOf(node, 'isAvailable') ?? true,
      not_understood: node.ref('TimebandRef') ? `TimebandRef on line ${node.line}` : fault,
      validity_ids: fullValidityOf(node, sink),
    });
  },
};
