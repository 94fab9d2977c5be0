// Reads day types, operating days, periods and their assignments. The import's SQL works out the dates.
// Each extractor turns one kind of element into rows of the source tables.
// `not_understood` describes what keeps the dates from being worked out. `validity_ids` refer to an object's
// conditions, such as ValidBetween, and fullValidityOf includes those of the frames around it.
import { WEEKDAYS } from '../../../base/dates.js';
import { orNothing } from './details.js';
import type { ReadNode } from './read-node.js';
import type { Extractor, Extractors, Row } from './sink.js';
import { unreadOrWithdrawn } from './unread.js';
import { dateOf, fullValidityOf, spanOf, validityOf } from './validity.js';

const DAYS = [...WEEKDAYS, 'Weekdays', 'Weekend', 'Everyday', 'none'];

/** The properties that we cannot work out, since they need a list of holidays or the like, and their "any" values. */
const ANY = { HolidayTypes: 'AnyDay', Seasons: 'Perennially', Tides: 'AllTides', DayEvent: 'anyDay' };

const wordsIn = (node: ReadNode, name: string): string[] => node.value(name)?.split(/\s+/) ?? [];

/** Each property of ANY that limits the day, such as `HolidayTypes NotHoliday`. */
function unknownLimitsOf(node: ReadNode): string[] {
  return Object.entries(ANY)
    .filter(([name, any]) => node.value(name) && !wordsIn(node, name).includes(any))
    .map(([name]) => `${name} ${node.value(name)}`);
}

/** A PropertyOfDay. */
function propertyOf(node: ReadNode): Row {
  const days = wordsIn(node, 'DaysOfWeek').map((word) => DAYS.find((day) => day.toLowerCase() === word.toLowerCase()));
  const weeks = wordsIn(node, 'WeeksOfMonth');
  // These are written as --05-17, --05 and ---17.
  const dates = ['DayOfYear', 'MonthOfYear', 'DayOfMonth']
    .flatMap((name) => node.value(name) ?? [])
    .map((text) => /^--(?<month>\d\d)?(?:-(?<day>\d\d))?/.exec(text)?.groups ?? {});

  const notUnderstood: string[] = [];
  if (days.includes(undefined)) notUnderstood.push('DaysOfWeek');
  if (weeks.some((week) => !/^([1-5]|EveryWeek)$/.test(week))) notUnderstood.push('WeeksOfMonth');
  if (dates.some(({ month, day }) => !month && !day)) notUnderstood.push('the day or month');
  notUnderstood.push(...unknownLimitsOf(node));
  return {
    days_of_week: days.filter((each) => each !== undefined),
    weeks_of_month: weeks,
    month: dates.find(({ month }) => month)?.month,
    day_of_month: dates.find(({ day }) => day)?.day,
    not_understood: notUnderstood.length > 0 ? `${notUnderstood[0]} on line ${node.line}` : undefined,
  };
}

const period: Extractor = (node, sink) => {
  // Day bits have taken the days of the week into account.
  if (node.child('ValidDayBits')?.text) node.pass('DaysOfWeek');
  sink.add('periods', {
    validity_ids: validityOf(node, sink),
    ...spanOf(node),
    id: node.key,
    from_day_id: node.ref('FromOperatingDayRef'),
    to_day_id: node.ref('ToOperatingDayRef'),
    unread: unreadOrWithdrawn(node),
  });
};

export const CALENDAR: Extractors = {
  DayType(node, sink): void {
    const own = { id: node.key, validity_ids: fullValidityOf(node, sink) };
    const properties = node.all('properties', 'PropertyOfDay').map(propertyOf);
    const hours = node.child('timebands');
    if (hours) properties.push({ days_of_week: [], not_understood: `timebands on line ${hours.take().line}` });
    if (properties.length === 0) properties.push({ days_of_week: [] });
    const unread = unreadOrWithdrawn(node);
    for (const property of properties) sink.add('day_types', { ...own, ...property, unread });
  },
  OperatingDay(node, sink): void {
    const { date, flaw } = dateOf(node, 'CalendarDate');
    sink.add('operating_days', {
      id: node.key,
      date,
      not_understood: flaw,
      validity_ids: validityOf(node, sink),
      unread: unreadOrWithdrawn(node),
    });
  },
  OperatingPeriod: period,
  UicOperatingPeriod: period,
  DayTypeAssignment(node, sink): void {
    const { date, flaw } = dateOf(node, 'Date');
    const dayTypeIds = [...node.refs('DayTypeRef'), ...node.refs('FareDayTypeRef')];
    const assignment = {
      date,
      period_id: node.ref('OperatingPeriodRef', 'UicOperatingPeriodRef'),
      operating_day_id: node.ref('OperatingDayRef'),
      is_available: node.flag('isAvailable') ?? node.flag('IsAvailable') ?? true,
      not_understood: flaw,
      validity_ids: fullValidityOf(node, sink),
      unread: unreadOrWithdrawn(node),
    };
    // One that names no day type is counted among the references that find nothing.
    for (const day_type_id of orNothing(dayTypeIds) ?? [''])
      sink.add('day_assignments', { ...assignment, day_type_id });
  },
};
