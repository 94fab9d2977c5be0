// A ServiceLink is the way from one stop to the next, drawn as a line.
import { metresBetween, type Point } from '../../../base/geography.js';
import { element, field, group, type XmlElement } from '../../../base/xml/builder.js';
import { localPart } from '../../../timetable/ids.js';
import type { Link } from '../../../timetable/model.js';
import { JOINED_KEY } from '../keys.js';
import { keyList } from './details.js';
import { degrees } from './location.js';
import { derivedId, localRef, object, type Profile } from './objects.js';

/** Entur rejects a line that ends more than 100 m from its quay. The margin allows for a difference in measuring. */
const JOINED_BEYOND_METRES = 90;

/** The quay's position, if the line ends so far from it that it must be drawn on to there. */
function joiningPoint([latitude, longitude]: Link['start'], lineEnd?: Point): Point | undefined {
  if (!lineEnd || latitude === null || longitude === null) return undefined;
  const quay: Point = [latitude, longitude];
  return metresBetween(quay, lineEnd) > JOINED_BEYOND_METRES ? quay : undefined;
}

const lengthOf = (points: Point[]): number =>
  points.reduce((total, point, index) => total + metresBetween(points[index - 1] ?? point, point), 0);

export function serviceLink(profile: Profile, link: Link): XmlElement {
  const drawn = link.points ?? [];
  const start = joiningPoint(link.start, drawn[0]);
  const end = joiningPoint(link.finish, drawn.at(-1));
  const points = [start, ...drawn, end].filter((point) => point !== undefined);
  const joinedEnds = [start && 'start', end && 'end'].filter(Boolean);

  // `field` gives nothing for an empty text, so a link without points has no `positions`.
  const positions = field('gml:posList', points.flat().map(degrees).join(' '), {
    count: 2 * points.length,
    srsDimension: 2,
  });
  const line = element('gml:LineString', { 'gml:id': `line-${localPart(link.id)}` }, positions);
  return object(
    link.id,
    // The key tells our own reader which end points were added, so that it can drop them again.
    keyList({}, { [JOINED_KEY]: joinedEnds.join(' ') }),
    positions && [
      field('Distance', lengthOf(points).toFixed(1)),
      profile === 'nordic' ? group('projections', object(derivedId('LinkSequenceProjection', link.id), line)) : line,
    ],
    localRef('FromPointRef', link.from_stop_id),
    localRef('ToPointRef', link.to_stop_id),
  );
}
