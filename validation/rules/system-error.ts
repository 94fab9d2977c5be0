// Finds input that passes the schema and Entur's own rules, and that Entur's validator then crashes on.
// What one of those rules reports already is not reported again.
import { calendarIn, endsOf } from '../memories/calendars.js';
import { framesIn } from '../memories/frames.js';
import { firstFileWith } from '../memories/ids.js';
import { stopCountOf } from '../memories/journeys.js';
import { type Line, linesIn } from '../memories/lines.js';
import { INTERCHANGE, LINE } from '../memories/paths.js';
import type { Spot } from '../reading/delivery.js';
import { FLEXIBLE_LINE_TYPES } from './booking.js';
import { isDatedJourney } from './interchanges.js';
import { at, type Check, type Rule } from './rule.js';

const missingFiles: Check = {
  inDelivery({ files }, raise): void {
    if (files.length > 0 && !files.some(({ isShared }) => isShared))
      raise(
        undefined,
        'The delivery has no shared file. Move the stops and organisations to a file whose name starts with _.',
      );
    if (files.length > 0 && files.every(({ isShared }) => isShared))
      raise(undefined, 'The delivery has no line file. Add one, with a name that does not start with _.');
  },
};

const isTrulyFlexible = ({ flexibleType }: Line): boolean =>
  flexibleType !== 'fixed' && FLEXIBLE_LINE_TYPES.includes(flexibleType);

export const missingLine: Check = {
  inFile(file, raise): void {
    const lines = linesIn(file);
    if (file.isShared) return;
    if (framesIn(file, 'ServiceFrame').length === 0)
      raise(
        file.root,
        'The line file has no ServiceFrame, and so no Line. Add them, or start its name with _ if it is a shared file.',
      );
    else if (lines[0] && lines.every(isTrulyFlexible))
      raise(
        lines[0].spot,
        `A FlexibleLine among timetables must be of the type fixed, not ${lines[0].flexibleType}. ` +
          `Deliver it as flexible data.`,
      );
  },
};

/** Finds a journey's first passing time that is at no stop of its pattern, if the two have equally many. */
export const strayStops: Check = {
  inJourney(journey, calls, raise): void {
    const stray = calls.find(({ stop }) => !stop);
    if (!stray || stopCountOf(journey) !== journey.rows) return;
    const { file } = journey.spot;
    const names = stray.stopRef ? `${file.textOf(stray.stopRef)}, which is not` : 'no stop';
    raise(stray.spot, `The passing time refers to ${names} in its journey's pattern, ${file.textOf(journey.pattern)}.`);
  },
};

const faultyPeriods: Check = {
  inFile(file, raise): void {
    const { assignments, dayTypes, periods } = calendarIn(file);
    const raised = new Set<unknown>();
    const once = (subject: { spot: Spot }, message: string): void => {
      if (!raised.has(subject)) raise(subject.spot, message);
      raised.add(subject);
    };
    for (const assignment of assignments) {
      const dayType = dayTypes.get(assignment.dayType);
      const period = periods.get(assignment.period);
      if (!dayType || !assignment.period) continue;
      const home = firstFileWith(file, assignment.period);
      if (dayType.weekdays === undefined)
        once(dayType, 'The DayType has no properties, and is assigned an OperatingPeriod. Give it DaysOfWeek.');
      if (!period && home && home !== file)
        once(assignment, `${file.textOf(assignment.period)} is in ${home.name}. Move it to the file of its DayType.`);
      if (period && endsOf(period).includes(undefined))
        once(period, 'The OperatingPeriod needs a start and an end, with three decimals of a second at most.');
    }
  },
};

const sectionSigns = at(
  `${LINE}/Name`,
  (name, raise) => name.text.includes('§') && raise(name, "The line's Name has a §. Remove it."),
);

const datedInterchanges = at(`${INTERCHANGE}/FromJourneyRef|ToJourneyRef`, (node, raise) => {
  const { ref = '' } = node.attributes;
  if (isDatedJourney(ref)) raise(node, `The interchange names ${ref}. Name its ServiceJourney instead.`);
});

export const waitsInMonths = at(`${INTERCHANGE}/MaximumWaitTime`, (node, raise) => {
  if (/P[^T]*[YM]/.test(node.text))
    raise(node, `The MaximumWaitTime ${node.text.trim()} has years or months. Write minutes after a T, as in PT5M.`);
});

export const systemError = (...find: Check[]): Rule => ({
  code: 'SYSTEM_ERROR',
  severity: 'error',
  fault: "Entur's validator fails on the delivery, and rejects it without saying why.",
  fix: 'See each message for the cause.',
  find,
});

export const SYSTEM_ERROR = systemError(
  missingFiles,
  missingLine,
  strayStops,
  faultyPeriods,
  sectionSigns,
  datedInterchanges,
  waitsInMonths,
);

/** The profile `nordic` has no SYSTEM_ERROR, but this cause of one is wrong there too. The code is rutefly's own. */
export const STOP_OUTSIDE_PATTERN: Rule = {
  code: 'STOP_OUTSIDE_PATTERN',
  severity: 'error',
  only: 'line',
  fault: "A passing time is not at a stop of its journey's pattern.",
  fix: "Refer to one of that pattern's StopPointInJourneyPatterns.",
  find: strayStops,
};
