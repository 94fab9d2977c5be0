// The rules on flexible lines and journeys: how they are typed, and what they tell a traveller who wants to book.
import { journeysIn } from '../memories/journeys.js';
import { type Booking, linesIn } from '../memories/lines.js';
import { JOURNEY, PATTERN_STOP } from '../memories/paths.js';
import { versionsOfPattern } from '../memories/patterns.js';
import { at, type Check, each, has, inFile, lacks, notAmong, type Rule } from './rule.js';

const FLEXIBLE_LINE = 'ServiceFrame/lines/FlexibleLine';
const AT_STOP = `${PATTERN_STOP}/BookingArrangements`;
const ON_JOURNEY = `${JOURNEY}/FlexibleServiceProperties`;

export const FLEXIBLE_LINE_TYPES = [
  'corridorService',
  'fixed',
  'fixedStopAreaWide',
  'flexibleAreasOnly',
  'hailAndRideSections',
  'mainRouteWithFlexibleEnds',
  'mixedFlexible',
  'mixedFlexibleAndFixed',
];

const inLineFiles = (rules: Omit<Rule, 'only'>[]): Rule[] => rules.map((rule) => ({ ...rule, only: 'line' }));
const oneOf = (values: string[]): string => `Use ${values.slice(0, -1).join(', ')} or ${values.at(-1)}.`;

function valueRule(code: string, paths: string[], name: string, values: string[]): Rule {
  const find = notAmong(
    paths.map((path) => `${path}/${name}`),
    values,
  );
  return { code, severity: 'error', fault: `A ${name} is not one of the profile's.`, fix: oneOf(values), find };
}

/** Entur splits a list at each single space, so any other white space makes an item that is not allowed. */
const listRule = (code: string, name: string, values: string[]): Rule => ({
  code,
  severity: 'error',
  fault: `An item of a ${name} is not one of the profile's.`,
  fix: `${oneOf(values)} Put one space between items, and none around them.`,
  find: at([`${AT_STOP}/${name}`, `${ON_JOURNEY}/${name}`], (node, raise) => {
    const items = node.text ? node.text.split(node.file.delivery.reading.isEntur ? ' ' : /\s+/) : [];
    const wrong = items.find((item) => !values.includes(item));
    if (wrong !== undefined) raise(node, `${name} has the item ${JSON.stringify(wrong)}, which is not allowed.`);
  }),
});

/** The two rules on when to book. `both` is the code for giving two deadlines, and `half` for giving half of one. */
const deadlineRules = (path: string, subject: string, both: string, half: string): Rule[] => [
  {
    code: both,
    severity: 'warning',
    fault: `${subject} has both BookWhen and MinimumBookingPeriod.`,
    fix: 'Keep one.',
    find: each(path, (node) => has('BookWhen')(node) && has('MinimumBookingPeriod')(node)),
  },
  {
    code: half,
    severity: 'warning',
    fault: `${subject} has one of BookWhen and LatestBookingTime without the other.`,
    fix: 'Give both, or a MinimumBookingPeriod alone.',
    find: each(path, (node) => has('BookWhen')(node) !== has('LatestBookingTime')(node)),
  },
];

/**
 * Finds the journeys on a FlexibleLine for which nothing tells whom to contact, or when: not the line, not the journey,
 * and not all of its stops.
 */
const untold = (what: keyof Booking): Check =>
  inFile((file) => {
    const frameSetsWithSilentLine = new Set(
      linesIn(file).flatMap((line) => (line.isFlexible && !line.booking[what] ? [line.frameSet] : [])),
    );
    return journeysIn(file).all.flatMap(({ spot, booking, frameSet, pattern, patternVersion }) => {
      const stops = versionsOfPattern(file, pattern).find(
        (other) => other.version === patternVersion && other.frameSet === frameSet,
      );
      return frameSetsWithSilentLine.has(frameSet) && !booking[what] && stops?.booking[what] === false ? [spot] : [];
    });
  });

export const BOOKING: Rule[] = inLineFiles([
  {
    code: 'FLEXIBLE_LINE_1',
    severity: 'error',
    fault: 'A FlexibleLine has no FlexibleLineType.',
    fix: 'Add one.',
    find: each(FLEXIBLE_LINE, lacks('FlexibleLineType')),
  },
  valueRule('FLEXIBLE_LINE_8', [FLEXIBLE_LINE], 'FlexibleLineType', FLEXIBLE_LINE_TYPES),
  valueRule('FLEXIBLE_LINE_9', [ON_JOURNEY], 'FlexibleServiceType', [
    'dynamicPassingTimes',
    'fixedHeadwayFrequency',
    'fixedPassingTimes',
    'notFlexible',
  ]),
  ...deadlineRules(FLEXIBLE_LINE, 'A FlexibleLine', 'FLEXIBLE_LINE_10', 'FLEXIBLE_LINE_11'),
  ...deadlineRules(AT_STOP, 'A stop', 'JOURNEY_PATTERN_8', 'JOURNEY_PATTERN_9'),
  {
    code: 'FLEXIBLE_SERVICE_1',
    severity: 'error',
    fault: "A journey's FlexibleServiceProperties have no id.",
    fix: 'Add one.',
    find: each(ON_JOURNEY, ({ id }) => id === 0),
  },
  {
    code: 'FLEXIBLE_SERVICE_2',
    severity: 'error',
    fault: "A journey's FlexibleServiceProperties have no version.",
    fix: 'Add one.',
    find: each(ON_JOURNEY, ({ version }) => version === 0),
  },
  ...deadlineRules(ON_JOURNEY, 'A journey', 'FLEXIBLE_SERVICE_3', 'FLEXIBLE_SERVICE_4'),
  // Entur checks these four at stops and on journeys, but not on the line.
  valueRule('BOOKING_1', [AT_STOP, ON_JOURNEY], 'BookingAccess', ['authorisedPublic', 'public', 'staff']),
  listRule('BOOKING_2', 'BookingMethods', ['callDriver', 'callOffice', 'online', 'other', 'phoneAtStop', 'text']),
  valueRule('BOOKING_3', [AT_STOP, ON_JOURNEY], 'BookWhen', [
    'advanceAndDayOfTravel',
    'dayOfTravelOnly',
    'untilPreviousDay',
  ]),
  listRule('BUY_WHEN_1', 'BuyWhen', ['afterBoarding', 'beforeBoarding', 'onCheckOut', 'onReservation']),
  {
    code: 'BOOKING_4',
    severity: 'error',
    fault: 'A journey on a FlexibleLine does not say whom to contact to book it.',
    fix: 'Give a BookingContact to the line, to the journey, or to every stop of its pattern.',
    find: untold('whom'),
  },
  {
    code: 'BOOKING_5',
    severity: 'warning',
    fault: 'A journey on a FlexibleLine does not say when to book it.',
    fix: 'Give a BookWhen or a MinimumBookingPeriod to the line, to the journey, or to every stop of its pattern.',
    find: untold('when'),
  },
]);
