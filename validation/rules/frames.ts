import type { XmlNode } from '../../base/xml/tree.js';
import type { DeliveryFile } from '../delivery-file.js';
import { each, endsBeforeItStarts, has, lacks, lacksAll, type Rule } from './rule.js';

type Find = (file: DeliveryFile) => readonly XmlNode[];

const isUndated = lacks('validityConditions');
const hasNoDates = lacksAll('FromDate', 'ToDate');
const withComposite =
  (find: Find): Find =>
  (file) =>
    file.all('CompositeFrame').length > 0 ? find(file) : [];
const withoutComposite =
  (find: Find): Find =>
  (file) =>
    file.all('CompositeFrame').length > 0 ? [] : find(file);

const noneDated = (code: string, only: Rule['only'], frames: string[]): Rule => ({
  code,
  severity: 'error',
  only,
  fault: `A ${only} file has no CompositeFrame, and no ${frames.join(' or ')} with validityConditions.`,
  fix: 'Wrap the frames in a CompositeFrame that has validityConditions.',
  find: withoutComposite((file) => (file.all(...frames).every(isUndated) ? [file.root] : [])),
});

const oneOfSeveralUndated = (code: string, only: Rule['only'], frame: string): Rule => ({
  code,
  severity: 'error',
  only,
  fault: `A ${only} file has no CompositeFrame, and one of its several ${frame}s has no validityConditions.`,
  fix: 'Give each of them validityConditions.',
  find: withoutComposite((file) => (file.all(frame).length > 1 ? file.all(frame).filter(isUndated) : [])),
});

export const FRAMES: Rule[] = [
  {
    code: 'COMPOSITE_FRAME_1',
    severity: 'error',
    fault: 'A CompositeFrame has no validityConditions.',
    fix: 'Add them, with an AvailabilityCondition. A bare ValidBetween does not count.',
    find: each('CompositeFrame', isUndated),
  },
  {
    code: 'COMPOSITE_FRAME_2',
    severity: 'warning',
    fault: 'There are validityConditions inside the frames of a CompositeFrame.',
    fix: 'Keep them on the CompositeFrame alone.',
    find: each('validityConditions', (node) => node.closest(({ name }) => name === 'frames') !== undefined),
  },
  {
    code: 'COMPOSITE_FRAME_3',
    severity: 'error',
    fault: 'A ValidBetween has neither FromDate nor ToDate.',
    fix: 'Give at least one.',
    find: withComposite(each('ValidBetween', hasNoDates)),
  },
  {
    code: 'COMPOSITE_FRAME_4',
    severity: 'error',
    fault: 'A ValidBetween ends before it starts.',
    fix: 'Correct the dates.',
    find: withComposite(each('ValidBetween', endsBeforeItStarts)),
  },
  {
    code: 'COMPOSITE_FRAME_5',
    severity: 'error',
    fault: 'An AvailabilityCondition ends before it starts.',
    fix: 'Correct the dates.',
    find: withComposite(each('AvailabilityCondition', endsBeforeItStarts)),
  },
  {
    code: 'COMPOSITE_FRAME_6',
    severity: 'error',
    fault: 'An AvailabilityCondition has neither FromDate nor ToDate.',
    fix: 'Give at least one.',
    find: withComposite(each('AvailabilityCondition', hasNoDates)),
  },
  {
    code: 'COMPOSITE_TIMETABLE_FRAME_IN_COMMON_FILE',
    severity: 'error',
    only: 'shared',
    fault: "A shared file's CompositeFrame holds a TimetableFrame.",
    fix: 'Move the journeys to their line files.',
    find: each('CompositeFrame', has('frames', 'TimetableFrame')),
  },
  {
    code: 'TIMETABLE_FRAME_IN_COMMON_FILE',
    severity: 'error',
    only: 'shared',
    fault: 'A shared file has a TimetableFrame.',
    fix: 'Move the journeys to their line files.',
    find: withoutComposite(each('TimetableFrame')),
  },
  {
    code: 'RESOURCE_FRAME_IN_LINE_FILE',
    severity: 'error',
    only: 'line',
    fault: 'A line file has no CompositeFrame, and not exactly one ResourceFrame.',
    fix: 'Give it one, or wrap the frames in a CompositeFrame.',
    find: withoutComposite((file) => (file.all('ResourceFrame').length === 1 ? [] : [file.root])),
  },
  noneDated('VALIDITY_CONDITIONS_IN_LINE_FILE_1', 'line', ['ServiceFrame', 'ServiceCalendarFrame', 'TimetableFrame']),
  oneOfSeveralUndated('VALIDITY_CONDITIONS_IN_LINE_FILE_2', 'line', 'ServiceFrame'),
  oneOfSeveralUndated('VALIDITY_CONDITIONS_IN_LINE_FILE_3', 'line', 'ServiceCalendarFrame'),
  oneOfSeveralUndated('VALIDITY_CONDITIONS_IN_LINE_FILE_4', 'line', 'TimetableFrame'),
  oneOfSeveralUndated('VALIDITY_CONDITIONS_IN_LINE_FILE_5', 'line', 'VehicleScheduleFrame'),
  noneDated('VALIDITY_CONDITIONS_IN_COMMON_FILE_1', 'shared', ['ServiceFrame', 'ServiceCalendarFrame']),
  oneOfSeveralUndated('VALIDITY_CONDITIONS_IN_COMMON_FILE_2', 'shared', 'ResourceFrame'),
  oneOfSeveralUndated('VALIDITY_CONDITIONS_IN_COMMON_FILE_3', 'shared', 'ServiceFrame'),
  oneOfSeveralUndated('VALIDITY_CONDITIONS_IN_COMMON_FILE_4', 'shared', 'ServiceCalendarFrame'),
];
