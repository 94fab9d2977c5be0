// The rule on frames in EPIP, the European Passenger Information Profile of NeTEx.
import { each, type Rule } from './rule.js';

/** For each kind of frame, what may follow `EU_PI_` in its TypeOfFrameRef. */
const FRAME_TYPES = {
  CompositeFrame: /LINE_OFFER|NETWORK_OFFER|STOP_OFFER/,
  ResourceFrame: /COMMON|METADATA/,
  SiteFrame: /STOP/,
  ServiceFrame: /NETWORK/,
  TimetableFrame: /TIMETABLE/,
  ServiceCalendarFrame: /CALENDAR/,
};

/** What EPIP asks and its schema does not enforce. The code is rutefly's own. */
export const EPIP: Rule[] = [
  {
    code: 'EPIP_FRAME_TYPE',
    severity: 'error',
    fault: 'A frame does not have the type that EPIP gives its kind.',
    fix: 'Add a TypeOfFrameRef such as epip:EU_PI_LINE_OFFER, EU_PI_COMMON, EU_PI_STOP, EU_PI_NETWORK, EU_PI_TIMETABLE or EU_PI_CALENDAR.',
    find: each('*', (frame) => {
      const [, type = ''] = /EU_PI_(\w+)$/.exec(frame.ref('TypeOfFrameRef') ?? '') ?? [];
      return FRAME_TYPES[frame.name as keyof typeof FRAME_TYPES]?.test(type) === false;
    }),
  },
];
