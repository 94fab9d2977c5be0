// A pattern is a sequence of stops on a line. The Nordic profile and the European one (EPIP) both write it as a
// journey pattern with the stops.
import { type Child, field, group, type XmlElement } from '../../../base/xml/builder.js';
import type { Pattern, PatternStop } from '../../../timetable/model.js';
import { REQUESTS_KEY } from '../keys.js';
import { keyList } from './details.js';
import { derivedId, ordered, type Refer } from './objects.js';

/** NeTEx has one RequestMethod for a stop. Where boarding and alighting are asked for in other ways, a key says so. */
function patternKeys(stops: PatternStop[]): Child {
  const requests: string[] = [];
  for (const [index, { boarding_request, alighting_request }] of stops.entries()) {
    if (!boarding_request && !alighting_request) continue;
    requests.push(`${index + 1}:${boarding_request ?? ''}/${alighting_request ?? ''}`);
  }
  return keyList({}, { [REQUESTS_KEY]: requests.join(' ') });
}

/** The parts of a journey pattern that each profile writes in its own way. */
interface PatternParts {
  /** What ties it to its line, and gives its direction. */
  route: Child;
  /** Makes the references to stops and signs, which may be in another file. */
  refer: Refer;
  /** What EPIP has inside a stop of a pattern, and the Nordic profile has elsewhere. */
  inStop?(stop: PatternStop, id: string): { link: Child; notices: Child };
}

/** The content of a journey pattern. */
export function patternFields({ id, name, stops }: Pattern, { route, refer, inStop }: PatternParts): Child {
  function stopInPattern(stop: PatternStop, index: number): XmlElement {
    const pointId = derivedId('StopPointInJourneyPattern', id, index + 1);
    const parts = inStop?.(stop, pointId);
    return ordered(
      pointId,
      index + 1,
      refer('ScheduledStopPointRef', stop.stop_id),
      parts?.link,
      !stop.can_alight && field('ForAlighting', false),
      !stop.can_board && field('ForBoarding', false),
      stop.destination_id !== null && refer('DestinationDisplayRef', stop.destination_id),
      parts?.notices,
      stop.request_method !== null && [field('RequestStop', true), field('RequestMethod', stop.request_method)],
    );
  }
  return [patternKeys(stops), field('Name', name), route, group('pointsInSequence', stops.map(stopInPattern))];
}
