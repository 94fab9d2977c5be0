import { clockTime, SECONDS_PER_DAY } from '../../../base/dates.js';
import { type Child, field, group } from '../../../base/xml/builder.js';
import type { Journey, Line, PatternStop } from '../../../timetable/model.js';
import { REQUESTS_KEY, SEQUENCES_KEY } from '../keys.js';
import { profileMode, SUBMODE_ELEMENTS } from '../nordic-modes.js';
import { keyList, type Refer } from './details.js';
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

/** `refer` is how to refer to stops and signs, which depends on whether they are in the same file. `inside` is what only EPIP has there. */
export const patternStops = (
  patternId: string,
  stops: PatternStop[],
  refer: Refer,
  inside: (stop: PatternStop, id: string) => [link: Child, notices: Child] | [] = () => [],
): Child =>
  group(
    'pointsInSequence',
    stops.map((stop, index) => {
      const id = derivedId('StopPointInJourneyPattern', patternId, index + 1);
      const [link, notices] = inside(stop, id);
      return ordered(
        id,
        index + 1,
        refer('ScheduledStopPointRef', stop.stop_id),
        link,
        !stop.can_alight && field('ForAlighting', false),
        !stop.can_board && field('ForBoarding', false),
        stop.destination_id !== null && refer('DestinationDisplayRef', stop.destination_id),
        notices,
        stop.request_method !== null && [field('RequestStop', true), field('RequestMethod', stop.request_method)],
      );
    }),
  );

/** A stop of a pattern has one way to request it, so any difference between boarding and alighting is in a key. */
export function patternKeys(stops: PatternStop[]): Child {
  const requests = stops.flatMap(({ boarding_request: on, alighting_request: off }, index) =>
    (on ?? off) ? `${index + 1}:${on ?? ''}/${off ?? ''}` : [],
  );
  return keyList({}, { [REQUESTS_KEY]: requests.join(' ') });
}

export function journeyKeys(journey: Journey): Child {
  const isRenumbered = journey.passing_times.some(
    ({ source_sequence }, index) => (source_sequence ?? index + 1) !== index + 1,
  );
  if (!isRenumbered && !journey.gtfs && !journey.key_values) return undefined;
  return keyList(journey, {
    [SEQUENCES_KEY]: isRenumbered && journey.passing_times.map(({ source_sequence }) => source_sequence).join(' '),
  });
}

/** A Line, up to what the profiles write differently. */
export const lineFields = (line: Line): Child => [
  keyList(line),
  field('Name', line.name),
  field('Description', line.description),
  modeFields(line),
  field('Url', line.url),
  field('PublicCode', line.public_code),
  field('PrivateCode', line.private_code),
];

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
