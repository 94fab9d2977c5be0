import { metresBetween, type Point } from '../../../base/geography.js';
import { type Child, element, field, group, type XmlElement } from '../../../base/xml/builder.js';
import { localPart } from '../../../timetable/ids.js';
import type { Link } from '../../../timetable/model.js';
import { JOINED_KEY } from '../keys.js';
import { keyList } from './details.js';
import { degrees } from './location.js';
import { derivedId, localRef, object } from './objects.js';

/** Entur rejects a line that ends more than 100 m from its quay, by a measure a little unlike ours. */
const JOINED_BEYOND_METRES = 90;

/** The quay, if the line must be drawn on to it. */
const joint = (quay: Link['start'], end?: Point): Point[] =>
  end && quay[0] !== null && metresBetween(quay as Point, end) > JOINED_BEYOND_METRES ? [quay as Point] : [];

/** `holder` puts the line where the profile has it. */
export function serviceLink(link: Link, holder: (line: XmlElement) => Child = (line) => line): XmlElement {
  const drawn = link.points ?? [];
  const [start, end] = [joint(link.start, drawn[0]), joint(link.finish, drawn.at(-1))];
  const points = [...start, ...drawn, ...end];
  const metres = points.reduce((total, point, index) => total + metresBetween(points[index - 1] ?? point, point), 0);
  const positions = field('gml:posList', points.flat().map(degrees).join(' '), {
    count: 2 * points.length,
    srsDimension: 2,
  });
  return object(
    link.id,
    keyList({}, { [JOINED_KEY]: [...start.map(() => 'start'), ...end.map(() => 'end')].join(' ') }),
    positions && [
      field('Distance', metres.toFixed(1)),
      holder(element('gml:LineString', { 'gml:id': `line-${localPart(link.id)}` }, positions)),
    ],
    localRef('FromPointRef', link.from_stop_id),
    localRef('ToPointRef', link.to_stop_id),
  );
}

export const nordicLink = (link: Link): XmlElement =>
  serviceLink(link, (line) => group('projections', object(derivedId('LinkSequenceProjection', link.id), line)));
