// The rule for elements that no reader takes. Most are only counted as not carried. One that could change a date, a
// time or a stop is also noted in the column `unread` of its object, and the journeys that depend on that object are
// left out. An extractor asks for this last, when it has taken all that it can use.
import { isWithdrawn } from '../values.js';
import type { ReadNode } from './read-node.js';

/**
 * The elements of NeTEx 1 and 2 that could change a date, a time or a stop, as `Element` or `Owner/Element`.
 * One that a reader knows is untaken if it is repeated, stands in the wrong place, or has a value that cannot be read.
 */
const BEARING = new RegExp(
  `(^|/)(${[
    '(From|To|Calendar|Arrival|Departure)?Date|Days|DaysOfWeek|WeeksOfMonth|MonthOfYear|DayOfMonth|DayOfYear',
    'ValidDayBits|IsAvailable|ServiceAlteration(Type)?|PropertyOfDay',
    '(Fare)?DayType(Ref)?|OperatingDay(Ref)?|(Uic)?OperatingPeriod(Ref)?|Timeband(Ref)?',
    '(Arrival|Departure)?(Time|DayOffset)|(First|Last)DayOffset|(Target|Dated)PassingTime|(Dated)?ServiceJourney/Frequency',
    'ForBoarding|ForAlighting|(VehicleJourney|Dynamic)StopAssignment(Ref)?',
    // A dated journey that has no times of its own, or whose times are not read.
    '\\w*Dated\\w+Journey/(VehicleJourney(Run|Wait)Time|TimeDemandTypeRef)',
    '\\w*DatedVehicleJourney/(TimetabledPassingTime|(Dated)?Call)',
  ].join('|')})$`,
  'i',
);

/** In these places they change nothing, since the date, time or stop is spelt out beside them. */
const HARMLESS = /^(Arrival|Departure)\/(TimebandRef|DynamicStopAssignment)$|Dated\w+Journey\/DayTypeRef$/;

/** A run or wait time has its own `unread`, which matters only to the journeys that have no passing times. */
const IN_DURATION = /(Run|Wait)Time\//;

/** The timetable cannot mark an extra journey, but it runs as any other does. */
const isHarmless = (element: ReadNode, what: string): boolean => HARMLESS.test(what) || element.text === 'extraJourney';

export const described = ({ name, text, line }: ReadNode): string =>
  `${name}${text ? ` "${text.slice(0, 40)}"` : ''} on line ${line}`;

/** The lists that give an object its dates, times and stops. */
const BEARING_LISTS = ['dayTypes', 'pointsInSequence', 'passingTimes', 'calls', 'datedCalls'];

/** Describes an element that is itself marked as withdrawn, whatever the object around it is. */
export const withdrawn = (element: ReadNode): string | undefined =>
  isWithdrawn(element) ? `the inactive or deleted ${described(element)}` : undefined;

/** A withdrawn item in such a list may have been taken out, or may stand for a change that the file does not spell out. */
function withdrawnPartOf(object: ReadNode): string | undefined {
  if (object.isWithdrawn) return undefined;
  for (const list of object.children) {
    const part = BEARING_LISTS.includes(list.name) ? list.children.find(isWithdrawn) : undefined;
    if (part) return withdrawn(part);
  }
  return undefined;
}

/** Describes the first untaken element in an object that could change a date, a time or a stop. */
export function unreadIn(object: ReadNode): string | undefined {
  let found = withdrawnPartOf(object);
  object.visitUntaken((element, what) => {
    if (element.parent !== object && IN_DURATION.test(what)) return;
    if (BEARING.test(what) && !isHarmless(element, what)) found ??= described(element);
  });
  return found;
}

/** The same for an object that gives dates or departures. If it is withdrawn, nothing says what holds in its place. */
export const unreadOrWithdrawn = (object: ReadNode): string | undefined =>
  object.isWithdrawn ? `the inactive or deleted ${described(object)}` : unreadIn(object);
