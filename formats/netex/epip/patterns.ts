// A line's patterns in EPIP, the European profile of NeTEx, in the form that MOTIS reads.
import type { ListedRow, Listing } from '../../../base/batches.js';
import { type Child, field, group, type XmlElement } from '../../../base/xml/builder.js';
import { BY_LINE } from '../../../timetable/listings.js';
import type { PatternStop } from '../../../timetable/model.js';
import { derivedId, localRef, object } from '../write/objects.js';
import { patternFields } from '../write/patterns.js';
import { noticeAssignments } from './notices.js';

export const PATTERNS = {
  rows: BY_LINE.patterns.rows,
  lists: { ...BY_LINE.patterns.lists, named_link_ids: 'formats/netex/epip/listings/named_links.sql' },
} satisfies Listing;

/** MOTIS tells a line's two directions apart by whether the id ends in `1::`, as the first does in German data. */
function directionId(codespace: string, direction: string): string {
  const number = direction === 'outbound' || direction === 'clockwise' ? 1 : 2;
  return `${codespace}:Direction:${direction}-${number}::`;
}

export const directionElement = (codespace: string, direction: string): XmlElement =>
  object(directionId(codespace, direction), field('DirectionType', direction));

/** The timetable names a sign only where it changes. MOTIS shows none at a stop that does not name one. */
function withSignAtEachStop(stops: PatternStop[]): PatternStop[] {
  let shown: string | null = null;
  return stops.map((stop, index) => {
    shown = stop.destination_id ?? shown;
    return index === stops.length - 1 ? stop : { ...stop, destination_id: shown };
  });
}

export function journeyPattern(codespace: string, pattern: ListedRow<typeof PATTERNS>): XmlElement {
  // MOTIS finds the line only in a RouteView, and EPIP does not allow a RouteRef beside that.
  const route: Child = [
    group('RouteView', localRef('LineRef', pattern.line_id)),
    pattern.direction !== null && localRef('DirectionRef', directionId(codespace, pattern.direction)),
  ];
  const fields = patternFields(
    { ...pattern, stops: withSignAtEachStop(pattern.stops) },
    {
      route,
      refer: localRef,
      inStop: ({ link_id, notice_ids }, id) => ({
        link: link_id !== null && pattern.named_link_ids.includes(link_id) && localRef('OnwardServiceLinkRef', link_id),
        notices: noticeAssignments(id, notice_ids),
      }),
    },
  );
  return object(derivedId('ServiceJourneyPattern', pattern.id), fields);
}
