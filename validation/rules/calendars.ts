// The rules on calendars. They look for their elements at any depth, but only in a file that has a
// ServiceCalendarFrame.
import { framesIn } from '../memories/frames.js';
import type { DeliveryFile, Id } from '../reading/delivery.js';
import { spotOf } from '../reading/element.js';
import { gathered, perFile } from '../reading/memory.js';
import { eachIf, endsBeforeItStarts, inFile, lacks, lacksAll, type Rule } from './rule.js';

const hasCalendarFrame = (file: DeliveryFile): boolean => framesIn(file, 'ServiceCalendarFrame').length > 0;
const dayTypes = gathered('//DayType', spotOf);
const assigned = perFile(() => new Set<Id>(), {
  '//DayTypeAssignment/DayTypeRef': (ids, { target }) => ids.add(target),
});

export const CALENDARS: Rule[] = [
  {
    code: 'SERVICE_CALENDAR_1',
    severity: 'warning',
    fault: 'A DayType gets no dates from any DayTypeAssignment in its file.',
    fix: 'Assign it dates in the same file, or remove it.',
    find: inFile((file) =>
      hasCalendarFrame(file) ? dayTypes(file).filter(({ objectId }) => !assigned(file).has(objectId)) : [],
    ),
  },
  {
    code: 'SERVICE_CALENDAR_2',
    severity: 'warning',
    fault: 'A ServiceCalendar has neither dayTypes nor dayTypeAssignments.',
    fix: 'Fill it, or remove it.',
    find: eachIf(hasCalendarFrame, '//ServiceCalendar', lacksAll('dayTypes', 'dayTypeAssignments')),
  },
  {
    code: 'SERVICE_CALENDAR_3',
    severity: 'warning',
    fault: 'A ServiceCalendar has no ToDate.',
    fix: 'Add its last date.',
    find: eachIf(hasCalendarFrame, '//ServiceCalendar', lacks('ToDate')),
  },
  {
    code: 'SERVICE_CALENDAR_4',
    severity: 'warning',
    fault: 'A ServiceCalendar has no FromDate.',
    fix: 'Add its first date.',
    find: eachIf(hasCalendarFrame, '//ServiceCalendar', lacks('FromDate')),
  },
  {
    code: 'SERVICE_CALENDAR_5',
    severity: 'error',
    fault: 'A ServiceCalendar ends before it starts.',
    fix: 'Correct the dates.',
    find: eachIf(hasCalendarFrame, '//ServiceCalendar', endsBeforeItStarts),
  },
  {
    code: 'OPERATING_PERIOD_1',
    severity: 'error',
    fault: 'An OperatingPeriod ends before it starts.',
    fix: 'Correct the dates. Both ends are included, so they may be equal.',
    find: eachIf(hasCalendarFrame, '//OperatingPeriod', endsBeforeItStarts),
  },
];
