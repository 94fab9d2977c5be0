// The rules of the profile `general`, which are about what is wrong in any country. Where one of Entur's rules says the
// same thing, the profile has that rule, and looks for its fault wherever NeTEx lets it stand.
import { isWithdrawn } from '../../../formats/netex/values.js';
import { daysOf } from '../../memories/calendars.js';
import { networkOf } from '../../memories/lines.js';
import { isUsed, USES } from '../../memories/open-references.js';
import { ANY_LINE, ANY_PERIOD } from '../../memories/paths.js';
import { nameOf } from '../../memories/places.js';
import { CALENDARS } from '../calendars.js';
import { FRAMES } from '../frames.js';
import { JOURNEYS } from '../journeys.js';
import { LINES } from '../lines.js';
import { PASSING_TIMES, TIME_ORDER } from '../passing-times.js';
import { type Check, each, type Rule } from '../rule.js';
import { STOP_OUTSIDE_PATTERN } from '../system-error.js';
import {
  endsWithDeparture,
  GENERAL_JOURNEYS,
  MISSING_DAY_OFFSET,
  negativeRunTime,
  notOneForEachStop,
  outsidePattern,
  startsWithArrival,
  TIME_ORDER_IN_DOUBT,
  unreachableWindows,
  untimedOnTheWay,
} from './journeys.js';
import { UNKNOWN_LOCALE } from './locales.js';
import { GENERAL_IDS, GENERAL_REFERENCES } from './references.js';
import { IMPOSSIBLE_SPEED } from './speeds.js';
import { GENERAL_POSITIONS, GENERAL_STOPS, hasJourneys, ofWhole } from './stops.js';

const ENTURS = [...FRAMES, ...LINES, ...CALENDARS, ...JOURNEYS, ...PASSING_TIMES, ...TIME_ORDER, STOP_OUTSIDE_PATTERN];

function reused(code: string, changes: Partial<Pick<Rule, 'find' | 'severity' | 'fault' | 'fix'>> = {}): Rule {
  const rule = ENTURS.find((other) => other.code === code);
  if (!rule) throw new Error(`There is no rule ${code}.`);
  return { ...rule, ...changes };
}

const BACKWARDS = reused('TIMETABLED_PASSING_TIME_NON_INCREASING_TIME');

/** Only the dates are compared, since publishers write a whole day with any time and zone. */
const endsEarlier = (path: string): Check =>
  each(path, (node) => {
    const [from, to] = ['FromDate', 'ToDate'].map((name) => daysOf(node, name));
    return from !== undefined && to !== undefined && Math.floor(to) < Math.floor(from);
  });

const UNUSED_LINE: Rule = {
  code: 'UNUSED_LINE',
  severity: 'warning',
  fault: 'A line is not used by any route, pattern or journey.',
  fix: 'Remove it, or add its journeys.',
  find: ofWhole((delivery, raise) => {
    const { lines, routed } = networkOf(delivery);
    for (const [id, { spot }] of hasJourneys(delivery) ? lines : [])
      if (!routed.has(id) && !isUsed(delivery, id, USES.line)) raise(spot);
  }),
};

export const GENERAL: Record<string, Rule[]> = {
  Ids: GENERAL_IDS,
  References: GENERAL_REFERENCES,
  Frames: [
    reused('COMPOSITE_FRAME_4', { find: endsEarlier('//ValidBetween') }),
    reused('COMPOSITE_FRAME_5', { find: endsEarlier('//AvailabilityCondition') }),
    UNKNOWN_LOCALE,
  ],
  'Network and stops': GENERAL_STOPS,
  Lines: [
    reused('LINE_2', {
      severity: 'warning',
      find: each(ANY_LINE, (line) => line.id !== 0 && !nameOf(line) && !isWithdrawn(line)),
    }),
    UNUSED_LINE,
  ],
  Calendars: [
    reused('SERVICE_CALENDAR_5', { find: endsEarlier('//ServiceCalendar') }),
    reused('OPERATING_PERIOD_1', { find: endsEarlier(ANY_PERIOD) }),
  ],
  Journeys: [...GENERAL_JOURNEYS, reused('SERVICE_JOURNEY_15', { find: notOneForEachStop })],
  'Passing times': [
    reused('SERVICE_JOURNEY_4', { severity: 'warning', find: untimedOnTheWay }),
    reused('SERVICE_JOURNEY_5', { severity: 'warning', find: startsWithArrival }),
    reused('SERVICE_JOURNEY_6', { severity: 'warning', find: endsWithDeparture }),
    reused('TIMETABLED_PASSING_TIME_INCONSISTENT_TIME'),
    { ...BACKWARDS, find: [BACKWARDS.find, unreachableWindows, negativeRunTime].flat() },
    TIME_ORDER_IN_DOUBT,
    reused('STOP_OUTSIDE_PATTERN', {
      fault: "A passing time or a call does not follow its journey's pattern.",
      fix: "Refer to one of that pattern's points. Calls must be at its stops, in their order.",
      find: outsidePattern,
    }),
    MISSING_DAY_OFFSET,
  ],
  'Distance, speed and mode': [...GENERAL_POSITIONS, IMPOSSIBLE_SPEED],
};
