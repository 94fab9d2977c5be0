// Tells whether a journey has any date, in a delivery that is read as a whole.
// It works out the days on which the journey may run. What it cannot follow, such as a holiday or a timeband, is taken
// to add days and never to take them away. So a journey that is left without a day has none, however it is read.
// A `Span` is a period with its days of the week, which adds its days or takes them away.
import { append } from '../../base/grouping.js';
import type { Delivery, Id } from '../reading/delivery.js';
import type { Element } from '../reading/element.js';
import { perDelivery, perWhole } from '../reading/memory.js';
import { type Assignment, calendarIn, EVERY_DAY, endsOf, operatingDays, type Period, weekdaysOf } from './calendars.js';
import { daysToCompare, type Span } from './days.js';
import { hasOwnDay, isJourneyRef, type JourneyDetails, timesOf } from './journey-details.js';
import type { Journey } from './journeys.js';
import { objectsOf } from './objects.js';
import { ANY_DATED_JOURNEY } from './paths.js';
import { type Condition, conditionsById, conditionsOf, type Envelope, envelopeOf } from './validity.js';

/**
 * `unnamed`: nothing is said of its dates. `none`: what is said leaves no day. `unassigned`: it has days only if day
 * types without an assignment hold throughout their frames. `outside`: its frames are valid on none of its days.
 * `contested`: it has days only if a date that is added outranks a period that is taken away.
 */
export type Dating = 'dated' | 'unknown' | 'unnamed' | 'none' | 'unassigned' | 'outside' | 'contested';

interface DayType {
  weekdays: number;
  hasProperties: boolean;
  /** Set if it picks its days or hours by more than the days of the week. */
  isLimited: boolean;
  conditions: readonly (Condition | Id)[];
  /** Set if its frames or their calendar say when it starts or ends. */
  isBounded: boolean;
}

/** These stand for an open end. They lie before the year 1 and after 9999. */
const FIRST_DAY = -1_000_000;
const LAST_DAY = 3_000_000;

const isBounded = ({ from, to }: Envelope): boolean => Number.isFinite(from) || Number.isFinite(to);

/** Whether a child of a PropertyOfDay picks days in a way that is not worked out here. */
const isLimit = ({ name, text }: Element): boolean =>
  !/^(Name|Description|DaysOfWeek)$/.test(name) && !/^([Aa]nyDay|EveryWeek|Perennially|AllTides)$/.test(text);

/** Holidays may be meant to come on top of the days of the week, as in "Sundays and holidays". */
const hasWeekdaysOnly = (property: Element): boolean =>
  Boolean(property.value('DaysOfWeek')) && !/(?<!Not)Holiday/.test(property.value('HolidayTypes') ?? '');

function dayTypeOf(node: Element): DayType {
  const properties = node.all('properties', 'PropertyOfDay');
  const namesWeekdays = properties.length > 0 && properties.every(hasWeekdaysOnly);
  const calendar = node.closest(({ name }) => name === 'ServiceCalendarFrame')?.child('ServiceCalendar');
  return {
    weekdays: namesWeekdays ? (weekdaysOf(node) ?? EVERY_DAY) : EVERY_DAY,
    hasProperties: properties.length > 0,
    isLimited: node.child('timebands') !== undefined || properties.some(({ children }) => children.some(isLimit)),
    conditions: conditionsOf(node),
    isBounded: isBounded(envelopeOf(node)) || (calendar?.child('FromDate') ?? calendar?.child('ToDate')) !== undefined,
  };
}

/**
 * `dated` are the journeys that dated journeys name, and `timed` those that they also give times. `grouped` are those in
 * a block or a group with day types, and those that a condition names as its object.
 */
const remembered = perWhole(
  () => ({ dayTypes: new Map<Id, DayType>(), dated: new Set<Id>(), timed: new Set<Id>(), grouped: new Set<Id>() }),
  {
    '//DayType|FareDayType|OrganisationDayType': ({ dayTypes }, node) => dayTypes.set(node.id, dayTypeOf(node)),
    [ANY_DATED_JOURNEY]({ dated, timed }, node): void {
      if (!hasOwnDay(node) && !node.child('dayTypes')) return;
      for (const { target } of node.children.filter(isJourneyRef)) {
        dated.add(target);
        if (timesOf(node).times.length > 0) timed.add(target);
      }
    },
    '//ConditionedObjectRef': ({ grouped }, { target }) => grouped.add(target),
    '//Block|TrainBlock|GroupOfServices'({ grouped }, node): void {
      if (node.child('dayTypes')) for (const { target } of node.descendants()) grouped.add(target);
    },
  },
);

/** The days of a period. Its bits name them, and where those run out its days of the week hold. */
function spansOf([from, to]: (number | undefined)[], bits: string, weekdays: number, isAvailable: boolean): Span[] {
  const first = Math.floor(Math.max(from ?? FIRST_DAY, FIRST_DAY));
  const last = Math.floor(Math.min(to ?? LAST_DAY, LAST_DAY));
  const named = bits.replace(/\s/g, '').slice(0, Math.max(0, last - first + 1));
  const spans = [...named.matchAll(/[^0]+/g)].map(
    ({ 0: run, index }): Span => ({ from: first + index, days: run.length, weekdays: EVERY_DAY, isAvailable }),
  );
  const days = last - first - named.length + 1;
  // A start late in the evening is midnight in another zone, so it is not known which day of the week that is.
  const isInexact = from !== undefined && from - first > 0.5;
  if (days > 0 && (isAvailable || (named === '' && !isInexact)))
    spans.push({ from: first + named.length, days, weekdays: isInexact ? EVERY_DAY : weekdays, isAvailable });
  return spans;
}

const always = (weekdays = EVERY_DAY): Span[] => spansOf([], '', weekdays, true);
const adds = ({ isAvailable }: { isAvailable: boolean }): boolean => isAvailable;

/** Whether some calendars have a day in common. A calendar is a list of day types, each of which is a list of spans. */
function shareADay(calendars: Span[][][]): boolean {
  const [first = [], ...others] = daysToCompare(calendars, 0);
  const sets = others.map((days) => new Set(days));
  return first.some((day) => sets.every((days) => days.has(day)));
}

/** The calendars of all files. Many journeys have the same dates, so each answer is kept. */
class Calendars {
  private readonly periods = new Map<Id, Period>();
  private readonly assignments = new Map<Id, Assignment[]>();
  private readonly answers = new Map<string, Dating>();
  private hasAddingAssignments = false;
  /** Set when a calendar names something that the delivery does not have, or has in several versions. */
  private isIncomplete = false;

  constructor(private readonly delivery: Delivery) {
    for (const { periods, assignments } of delivery.files.map(calendarIn)) {
      for (const [id, period] of periods) this.periods.set(id, period);
      for (const assignment of assignments) append(this.assignments, assignment.dayType, assignment);
      this.hasAddingAssignments ||= assignments.some(adds);
    }
  }

  private known<Value>(value: Value | undefined): Value | undefined {
    this.isIncomplete ||= value === undefined;
    return value;
  }

  /** Only one version of each object is remembered, and the journey may be on another. */
  private doubtVersionsOf(...ids: Id[]): void {
    this.isIncomplete ||= ids.some((id) => objectsOf(this.delivery).hasSeveralVersions(id));
  }

  private ofPeriod(period: Period, weekdays: number, isAvailable: boolean): Span[] {
    const ends = endsOf(period);
    this.doubtVersionsOf(...period.endDays);
    for (const [index, endDay] of period.endDays.entries()) if (endDay) this.known(ends[index]);
    return spansOf(ends, this.delivery.texts.textOf(period.bits), weekdays, isAvailable);
  }

  private ofAssignment(assignment: Assignment, weekdays: number): Span[] {
    const { period: id, operatingDay, day, isAvailable, isLimited, spot } = assignment;
    if (isLimited && !isAvailable) return [];
    this.doubtVersionsOf(id, operatingDay, isAvailable ? 0 : spot.objectId);
    if (id) {
      const period = this.known(calendarIn(spot.file).periods.get(id) ?? this.periods.get(id));
      return period ? this.ofPeriod(period, weekdays, isAvailable) : [];
    }
    const date = this.known(day ?? operatingDays(this.delivery).get(operatingDay));
    return date === undefined ? [] : spansOf([date, date], '1', EVERY_DAY, isAvailable);
  }

  private resolved(conditions: readonly (Condition | Id)[]): Condition[] {
    const byId = conditionsById(this.delivery);
    this.doubtVersionsOf(...conditions.filter((each) => typeof each === 'number'));
    return conditions.flatMap((each) => (typeof each === 'number' ? (this.known(byId.get(each)) ?? []) : each));
  }

  /** The days on which any of some conditions holds. Where none adds days, all are taken to be there to start with. */
  private ofConditions(conditions: Condition[], weekdays = EVERY_DAY): Span[] {
    const spans = conditions
      .filter(({ isAvailable, isLimited }) => isAvailable || !isLimited)
      .flatMap(({ from, to, bits, isAvailable }) =>
        spansOf([from, to], this.delivery.texts.textOf(bits), weekdays, isAvailable),
      );
    return conditions.some(adds) ? spans : [...always(weekdays), ...spans];
  }

  /**
   * The spans of a day type. One that nothing gives days holds on its days of the week, if `isOpen` says that the
   * journey has days from elsewhere, or if `mayFillFrames` and its frames say when they are valid.
   */
  private ofDayType(id: Id, frames: Envelope, isOpen: boolean, mayFillFrames: boolean): Span[] {
    const assignments = this.assignments.get(id) ?? [];
    const type = remembered(this.delivery).dayTypes.get(id);
    this.doubtVersionsOf(id);
    const period = type ? undefined : this.periods.get(id);
    if (period) return this.ofPeriod(period, EVERY_DAY, true);
    if (assignments.length === 0) this.known(type);
    const weekdays = type?.weekdays ?? EVERY_DAY;
    // It is not known which of a period's days such a day type takes away.
    const understood = type?.isLimited ? assignments.filter((each) => adds(each) || !each.period) : assignments;
    const spans = understood.flatMap((assignment) => this.ofAssignment(assignment, weekdays));
    if (!type || assignments.some(adds)) return spans;
    const conditions = this.resolved(type.conditions);
    if (conditions.some(adds)) return [...spans, ...this.ofConditions(conditions, weekdays)];
    const fillsFrames = mayFillFrames && type.hasProperties && (isBounded(frames) || type.isBounded);
    return isOpen || fillsFrames ? [...spans, ...always(weekdays)] : spans;
  }

  private workOut(dayTypes: Id[], { conditions: given, frames }: JourneyDetails): Dating {
    this.isIncomplete = false;
    const conditions = this.resolved(given);
    const namesDays = ({ from, to, bits, namesDays }: Condition): boolean =>
      from !== undefined || to !== undefined || bits !== 0 || namesDays;
    const isOpen = frames.picksDays || conditions.filter(adds).some(namesDays);
    const listed = (mayFillFrames: boolean): Span[][][] => {
      const types = dayTypes.map((id) => this.ofDayType(id, frames, isOpen, mayFillFrames));
      // A day type that only takes days away takes them from the journey's other day types.
      const exceptions = types.filter((spans) => !spans.some(adds)).flat();
      const ofTypes = types.length > 0 ? types.map((spans) => [...spans, ...exceptions]) : [always()];
      return [ofTypes, [this.ofConditions(conditions)]];
    };
    const calendars = listed(!this.hasAddingAssignments);
    if (this.isIncomplete) return 'unknown';
    if (dayTypes.length === 0 && !isOpen) return conditions.some(adds) ? 'unknown' : 'unnamed';
    if (shareADay([...calendars, [spansOf([frames.from, frames.to], '', EVERY_DAY, true)]])) return 'dated';
    if (shareADay(calendars)) return 'outside';
    const ofDates = dayTypes.flatMap((id) => this.assignments.get(id) ?? []).filter(({ period }) => !period);
    const dates = ofDates.flatMap((assignment) => this.ofAssignment(assignment, EVERY_DAY));
    if (shareADay([[dates], [this.ofConditions(conditions)]])) return 'contested';
    return shareADay(listed(true)) ? 'unassigned' : 'none';
  }

  datingOf(dayTypes: Id[], details: JourneyDetails): Dating {
    const { from, to, picksDays } = details.frames;
    const key = `${dayTypes} ${from} ${to} ${picksDays} ${JSON.stringify(details.conditions)}`;
    const answer = this.answers.get(key) ?? this.workOut(dayTypes, details);
    this.answers.set(key, answer);
    return answer;
  }
}

const calendarsOf = perDelivery((delivery) => new Calendars(delivery));

/** Whether a dated journey gives a journey its times. */
export const isTimedByDate = ({ id, spot }: Journey): boolean => remembered(spot.file.delivery).timed.has(id);

/** Call this only when all files have been read. */
export function datingOf({ id, dayTypes, spot, details }: Journey): Dating {
  const { delivery } = spot.file;
  const { dated, grouped } = remembered(delivery);
  if (!details || details.hasOwnDay || (id && dated.has(id))) return 'dated';
  const dating = calendarsOf(delivery).datingOf(dayTypes, details);
  return dating === 'unnamed' && id && grouped.has(id) ? 'unknown' : dating;
}
