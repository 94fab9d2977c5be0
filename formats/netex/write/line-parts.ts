import { clockTime, SECONDS_PER_DAY } from '../../../base/dates.js';
import { type Child, field, group, type XmlElement } from '../../../base/xml/builder.js';
import type { Journey, Line, PatternStop } from '../../../timetable/model.js';
import { profileMode, SUBMODE_ELEMENTS } from '../nordic-modes.js';
import { derivedId, localRef, object, ordered } from './objects.js';

// What the Nordic profile and EPIP write alike.

export function modeFields({ mode, submode }: Pick<Journey, 'mode' | 'submode'>): Child {
  const holder = submode === 'unknown' ? undefined : SUBMODE_ELEMENTS.get(submode ?? '');
  return (
    mode !== null && [
      field('TransportMode', profileMode(mode)),
      group('TransportSubmode', holder !== undefined && field(holder, submode)),
    ]
  );
}

export const presentation = ({ colour, text_colour }: Line): Child =>
  group('Presentation', field('Colour', colour), field('TextColour', text_colour));

/** `refer` is how to refer to stops and signs, which depends on whether they are in the same file. */
export const patternStops = (
  patternId: string,
  stops: PatternStop[],
  refer: (name: string, id: string) => XmlElement,
): Child =>
  group(
    'pointsInSequence',
    stops.map((stop, index) =>
      ordered(
        derivedId('StopPointInJourneyPattern', patternId, index + 1),
        index + 1,
        refer('ScheduledStopPointRef', stop.stop_id),
        !stop.can_alight && field('ForAlighting', false),
        !stop.can_board && field('ForBoarding', false),
        stop.destination_id !== null && refer('DestinationDisplayRef', stop.destination_id),
        stop.request_method !== null && [field('RequestStop', true), field('RequestMethod', stop.request_method)],
      ),
    ),
  );

const time = (kind: 'Arrival' | 'Departure', seconds: number | null): Child =>
  seconds !== null && [
    field(`${kind}Time`, clockTime(seconds % SECONDS_PER_DAY)),
    seconds >= SECONDS_PER_DAY && field(`${kind}DayOffset`, Math.floor(seconds / SECONDS_PER_DAY)),
  ];

export const passingTimes = ({ id, pattern_id, passing_times }: Journey): Child =>
  group(
    'passingTimes',
    passing_times.map(({ arrival, departure }, index) =>
      object(
        derivedId('TimetabledPassingTime', id, index + 1),
        localRef('StopPointInJourneyPatternRef', derivedId('StopPointInJourneyPattern', pattern_id, index + 1)),
        time('Arrival', arrival),
        time('Departure', departure),
      ),
    ),
  );
