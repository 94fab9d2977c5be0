// Remembers day types, periods and dated journeys, and works out a journey's dates as Entur's interchange rules do.
// That is simpler than how the import reads a calendar, and copies Entur's mistakes. A day is counted from 1970-01-01.
// `isEntur` is set under the profiles that copy Entur's validator. An `Id` is a number that stands for an id's text,
// and a `Spot` is an element's place in its file.
import { DAY, WEEKDAYS } from '../../base/dates.js';
import { append } from '../../base/grouping.js';
import { flagOf, isWithdrawn } from '../../formats/netex/values.js';
import type { Delivery, DeliveryFile, Id, Spot } from '../reading/delivery.js';
import { type Element, spotOf } from '../reading/element.js';
import { type HandOver, handover } from '../reading/handover.js';
import { handOverAt, perDelivery, perFile } from '../reading/memory.js';
import { ROOT } from '../reading/steps.js';
import type { Span } from './days.js';
import { ANY_PERIOD, DATED_JOURNEY } from './paths.js';

export interface Assignment {
  spot: Spot;
  dayType: Id;
  period: Id;
  operatingDay: Id;
  day?: number;
  isAvailable: boolean;
  /** Set if it holds only at some hours, or under a condition of its own, or is withdrawn. */
  isLimited: boolean;
}

/**
 * An OperatingPeriod. `ends` are days, with the time as a fraction. `endDays` are the OperatingDays that it may name
 * instead.
 */
export interface Period {
  spot: Spot;
  ends: [from: number | undefined, to: number | undefined];
  endDays: [from: Id, to: Id];
  /** Its ValidDayBits, or 0. */
  bits: Id;
}

export const EVERY_DAY = 0b1111111;
const GROUPS: Record<string, number> = { Weekdays: 0b0011111, Weekend: 0b1100000, Everyday: EVERY_DAY };

/** A child's date and time as days since 1970-01-01, with the time as a fraction. Undefined if it is unreadable. */
export function daysOf(node: Element, name: string): number | undefined {
  const [, date, time = '00:00:00', decimals = ''] =
    /^\s*([\d-]{10})(?:T([\d:]{8})(?:\.(\d+))?)?/.exec(node.value(name) ?? '') ?? [];
  const days = Date.parse(`${date}T${time}Z`) / DAY;
  return Number.isNaN(days) || (node.file.delivery.reading.isEntur && decimals.length > 3) ? undefined : days;
}

/** A day type's days of the week as bits, of which the lowest is Monday. */
export function weekdaysOf(dayType: Element): number | undefined {
  if (!dayType.child('properties')) return undefined;
  const names = dayType.all('properties', 'PropertyOfDay', 'DaysOfWeek').flatMap(({ text }) => text.split(/\s+/));
  const bitsOf = (name: string): number =>
    GROUPS[name] ?? WEEKDAYS.reduce((bits, day, index) => (day === name ? 1 << index : bits), 0);
  return names.reduce((bits, name) => bits | bitsOf(name), 0);
}

/** Watches each path both directly in a ServiceCalendarFrame and in its ServiceCalendar. */
const inCalendars = <Take>(takes: Record<string, Take>): Record<string, Take> =>
  Object.fromEntries(
    Object.entries(takes).flatMap(([path, take]) =>
      ['', 'ServiceCalendar/'].map((calendar) => [`ServiceCalendarFrame/${calendar}${path}`, take]),
    ),
  );

interface Calendar {
  /** A day type's `weekdays` are undefined if it has no properties. */
  dayTypes: Map<Id, { spot: Spot; weekdays?: number }>;
  periods: Map<Id, Period>;
  assignments: Assignment[];
}

function addPeriod({ periods }: Calendar, node: Element): void {
  periods.set(node.id, {
    spot: spotOf(node),
    ends: [daysOf(node, 'FromDate'), daysOf(node, 'ToDate')],
    endDays: [node.targetOf('FromOperatingDayRef'), node.targetOf('ToOperatingDayRef')],
    bits: node.keptValue('ValidDayBits'),
  });
}

function addAssignment({ assignments }: Calendar, node: Element): void {
  const { isWhole } = node.file.delivery.reading;
  const orInWhole = (name: string): Id => (isWhole ? node.targetOf(name) : 0);
  assignments.push({
    spot: spotOf(node),
    dayType: node.targetOf('DayTypeRef') || orInWhole('FareDayTypeRef'),
    period: node.targetOf('OperatingPeriodRef') || orInWhole('UicOperatingPeriodRef'),
    operatingDay: node.targetOf('OperatingDayRef'),
    day: daysOf(node, 'Date'),
    isAvailable: flagOf(node, 'isAvailable') ?? true,
    isLimited:
      isWithdrawn(node) ||
      node.children.some(({ name }) => /^(TimebandRef|ValidBetween|validityConditions)$/.test(name)),
  });
}

export const calendarIn = perFile(
  (): Calendar => ({ dayTypes: new Map(), periods: new Map(), assignments: [] }),
  inCalendars<(calendar: Calendar, node: Element) => unknown>({
    'dayTypes/DayType': ({ dayTypes }, node) =>
      dayTypes.set(node.id, { spot: spotOf(node), weekdays: weekdaysOf(node) }),
    'operatingPeriods/OperatingPeriod': addPeriod,
    'dayTypeAssignments/DayTypeAssignment': addAssignment,
  }),
  { [ANY_PERIOD]: addPeriod, '//DayTypeAssignment': addAssignment },
);

type OperatingDays = Map<Id, number | undefined>;

const addOperatingDay = (days: OperatingDays, node: Element): unknown =>
  days.set(node.id, daysOf(node, 'CalendarDate'));

export const operatingDays = perDelivery(
  (): OperatingDays => new Map(),
  inCalendars({
    'operatingDays/OperatingDay'(days: OperatingDays, node: Element): void {
      addOperatingDay(days, node);
      handOverOperatingDay(node.file).id(node.id).value(days.get(node.id));
    },
  }),
  { '//OperatingDay': addOperatingDay },
);

const handOverOperatingDay: HandOver = handover('operating day', (row) =>
  operatingDays(row.delivery).set(row.id(), row.value()),
);

/** The date of an operating day, by this file or a shared one. */
const dayOf = ({ delivery }: DeliveryFile, id: Id): number | undefined =>
  operatingDays(delivery).get(id) ?? operatingDays(delivery.shared).get(id);

export const endsOf = ({ spot, ends, endDays }: Period): (number | undefined)[] =>
  ends.map((end, index) => end ?? dayOf(spot.file, endDays[index] ?? 0));

/**
 * The days of an assignment. Entur leaves out the last day of a period that ends at midnight, and adds the days of an
 * assignment that is not available.
 */
function spanOf(file: DeliveryFile, assignment: Assignment): Span | undefined {
  const { isEntur } = file.delivery.reading;
  const { dayTypes, periods } = calendarIn(file);
  const isAvailable = isEntur || assignment.isAvailable;
  const period = periods.get(assignment.period);
  const day = assignment.day ?? dayOf(file, assignment.operatingDay);
  if (!period) return day === undefined ? undefined : { from: day, days: 1, weekdays: EVERY_DAY, isAvailable };
  const [from, to] = endsOf(period);
  if (from === undefined || to === undefined) return undefined;
  const days = isEntur ? Math.ceil(to - from) : Math.floor(to) - Math.floor(from) + 1;
  const weekdays = dayTypes.get(assignment.dayType)?.weekdays || (isEntur ? 0 : EVERY_DAY);
  return { from: Math.floor(from), days, weekdays, isAvailable };
}

/** On the main thread, the spans of each day type, and the operating days of each journey's dated journeys. */
const dates = perDelivery(() => ({ spans: new Map<Id, Span[]>(), dated: new Map<Id, Id[]>() }));

const handOverSpan = handover('span', (row) => append(dates(row.delivery).spans, row.id(), row.value<Span>()));
const handOverDated = handover('dated journey', (row) => append(dates(row.delivery).dated, row.id(), row.id()));

handOverAt(ROOT, ({ file }) => {
  const { assignments, dayTypes } = calendarIn(file);
  for (const assignment of assignments) {
    const isSeen = dayTypes.has(assignment.dayType) || !file.delivery.reading.isEntur;
    const span = isSeen && spanOf(file, assignment);
    if (span) handOverSpan(file).id(assignment.dayType).value(span);
  }
});

handOverAt(DATED_JOURNEY, (node) =>
  handOverDated(node.file).id(node.targetOf('ServiceJourneyRef')).id(node.targetOf('OperatingDayRef')),
);

/** The spans of each of a journey's day types, and its dated journeys as one more. */
export function calendarOf(delivery: Delivery, journey: Id, dayTypes: Id[]): Span[][] {
  const { spans, dated } = dates(delivery);
  const days = dated.get(journey)?.flatMap((day) => operatingDays(delivery).get(day) ?? []) ?? [];
  return [
    ...dayTypes.map((dayType) => spans.get(dayType) ?? []),
    days.map((from) => ({ from, days: 1, weekdays: EVERY_DAY, isAvailable: true })),
  ];
}
