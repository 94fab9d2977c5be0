// The rules on frames: which frames each kind of file may have, and that they say when they are valid.
// A shared file has a name that starts with an underscore, and any other is a line file.
import { type Frame, framesIn } from '../memories/frames.js';
import type { DeliveryFile, Spot } from '../reading/delivery.js';
import { type Check, each, eachIf, endsBeforeItStarts, inFile, lacks, lacksAll, type Rule } from './rule.js';

const hasNoDates = lacksAll('FromDate', 'ToDate');
const hasComposite = (file: DeliveryFile): boolean => framesIn(file, 'CompositeFrame').length > 0;
const withoutComposite = (pick: (file: DeliveryFile) => Spot[]): Check =>
  inFile((file) => (hasComposite(file) ? [] : pick(file)));
const spotsOf = (frames: Frame[]): Spot[] => frames.map(({ spot }) => spot);

/** The rule that a file without a CompositeFrame has validityConditions on at least one of these frames. */
const noneDated = (code: string, only: Rule['only'], frames: string[]): Rule => ({
  code,
  severity: 'error',
  only,
  fault: `A ${only} file has no CompositeFrame, and no ${frames.join(' or ')} with validityConditions.`,
  fix: 'Wrap the frames in a CompositeFrame that has validityConditions.',
  find: withoutComposite((file) =>
    framesIn(file, ...frames).some(({ hasConditions }) => hasConditions) ? [] : [file.root],
  ),
});

/** The rule that a file without a CompositeFrame, and with several frames of a kind, has validityConditions on each. */
const oneOfSeveralUndated = (code: string, only: Rule['only'], frame: string): Rule => ({
  code,
  severity: 'error',
  only,
  fault: `A ${only} file has no CompositeFrame, and one of its several ${frame}s has no validityConditions.`,
  fix: 'Give each of them validityConditions.',
  find: withoutComposite((file) => {
    const frames = framesIn(file, frame);
    return frames.length > 1 ? spotsOf(frames.filter(({ hasConditions }) => !hasConditions)) : [];
  }),
});

export const FRAMES: Rule[] = [
  {
    code: 'COMPOSITE_FRAME_1',
    severity: 'error',
    fault: 'A CompositeFrame has no validityConditions.',
    fix: 'Add them, with an AvailabilityCondition. A bare ValidBetween does not count.',
    find: each('CompositeFrame', lacks('validityConditions')),
  },
  {
    code: 'COMPOSITE_FRAME_2',
    severity: 'warning',
    fault: 'There are validityConditions inside the frames of a CompositeFrame.',
    fix: 'Keep them on the CompositeFrame alone.',
    find: each('//validityConditions', (node) => node.isInside('frames')),
  },
  {
    code: 'COMPOSITE_FRAME_3',
    severity: 'error',
    fault: 'A ValidBetween has neither FromDate nor ToDate.',
    fix: 'Give at least one.',
    find: eachIf(hasComposite, '//ValidBetween', hasNoDates),
  },
  {
    code: 'COMPOSITE_FRAME_4',
    severity: 'error',
    fault: 'A ValidBetween ends before it starts.',
    fix: 'Correct the dates.',
    find: eachIf(hasComposite, '//ValidBetween', endsBeforeItStarts),
  },
  {
    code: 'COMPOSITE_FRAME_5',
    severity: 'error',
    fault: 'An AvailabilityCondition ends before it starts.',
    fix: 'Correct the dates.',
    find: eachIf(hasComposite, '//AvailabilityCondition', endsBeforeItStarts),
  },
  {
    code: 'COMPOSITE_FRAME_6',
    severity: 'error',
    fault: 'An AvailabilityCondition has neither FromDate nor ToDate.',
    fix: 'Give at least one.',
    find: eachIf(hasComposite, '//AvailabilityCondition', hasNoDates),
  },
  {
    code: 'COMPOSITE_TIMETABLE_FRAME_IN_COMMON_FILE',
    severity: 'error',
    only: 'shared',
    fault: "A shared file's CompositeFrame holds a TimetableFrame.",
    fix: 'Move the journeys to their line files.',
    find: each('TimetableFrame', (frame) => frame.isInside('frames')),
  },
  {
    code: 'TIMETABLE_FRAME_IN_COMMON_FILE',
    severity: 'error',
    only: 'shared',
    fault: 'A shared file has a TimetableFrame.',
    fix: 'Move the journeys to their line files.',
    find: withoutComposite((file) => spotsOf(framesIn(file, 'TimetableFrame'))),
  },
  {
    code: 'RESOURCE_FRAME_IN_LINE_FILE',
    severity: 'error',
    only: 'line',
    fault: 'A line file has no CompositeFrame, and not exactly one ResourceFrame.',
    fix: 'Give it one, or wrap the frames in a CompositeFrame.',
    find: withoutComposite((file) => (framesIn(file, 'ResourceFrame').length === 1 ? [] : [file.root])),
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

/** The profile `sweden` has these in place of COMPOSITE_FRAME_1 and VALIDITY_CONDITIONS_IN_COMMON_FILE_1. */
export const SWEDISH_FRAMES: Rule[] = [
  {
    code: 'COMPOSITE_FRAME_SE_1',
    severity: 'error',
    fault: 'A CompositeFrame has neither validityConditions nor ValidBetween.',
    fix: 'Add one of them.',
    find: each('CompositeFrame', lacksAll('validityConditions', 'ValidBetween')),
  },
  {
    code: 'VALIDITY_CONDITIONS_IN_COMMON_FILE_SE_1',
    severity: 'error',
    only: 'shared',
    fault:
      'A shared file has no CompositeFrame, and no ServiceFrame, ServiceCalendarFrame or SiteFrame that says when it is valid.',
    fix: 'Give one of them validityConditions or ValidBetween.',
    find: withoutComposite((file) => {
      const frames = framesIn(file, 'ServiceFrame', 'ServiceCalendarFrame', 'SiteFrame');
      return frames.some((frame) => frame.hasConditions || frame.hasValidBetween) ? [] : [file.root];
    }),
  },
];
