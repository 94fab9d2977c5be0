import type { XmlNode } from '../../base/xml/tree.js';
import type { DeliveryFile } from '../delivery-file.js';
import { each, endsBeforeItStarts, lacks, lacksAll, type Rule } from './rule.js';

function unassignedDayTypes(file: DeliveryFile): XmlNode[] {
  if (file.all('ServiceCalendarFrame').length === 0) return [];
  const assigned = new Set(file.all('DayTypeAssignment').map((assignment) => assignment.ref('DayTypeRef')));
  return file.all('DayType').filter(({ attributes }) => !assigned.has(attributes.id));
}

export const CALENDARS: Rule[] = [
  {
    code: 'SERVICE_CALENDAR_1',
    severity: 'warning',
    fault: 'No DayTypeAssignment in its file gives a DayType any dates.',
    fix: 'Assign it dates in the same file, or remove it.',
    find: unassignedDayTypes,
  },
  {
    code: 'SERVICE_CALENDAR_2',
    severity: 'warning',
    fault: 'A ServiceCalendar has neither dayTypes nor dayTypeAssignments.',
    fix: 'Fill it, or remove it.',
    find: each('ServiceCalendar', lacksAll('dayTypes', 'dayTypeAssignments')),
  },
  {
    code: 'SERVICE_CALENDAR_3',
    severity: 'warning',
    fault: 'A ServiceCalendar has no ToDate.',
    fix: 'Add its last date.',
    find: each('ServiceCalendar', lacks('ToDate')),
  },
  {
    code: 'SERVICE_CALENDAR_4',
    severity: 'warning',
    fault: 'A ServiceCalendar has no FromDate.',
    fix: 'Add its first date.',
    find: each('ServiceCalendar', lacks('FromDate')),
  },
  {
    code: 'SERVICE_CALENDAR_5',
    severity: 'error',
    fault: 'A ServiceCalendar ends before it starts.',
    fix: 'Correct the dates.',
    find: each('ServiceCalendar', endsBeforeItStarts),
  },
  {
    code: 'OPERATING_PERIOD_1',
    severity: 'error',
    fault: 'An OperatingPeriod ends before it starts.',
    fix: 'Correct the dates. Both ends are included, so they may be equal.',
    find: each('OperatingPeriod', endsBeforeItStarts),
  },
];
