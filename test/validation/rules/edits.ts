import { readFileSync } from 'node:fs';

export const SHARED = '_TST_shared_data.xml';
export const LINE = 'TST_1.xml';
export const CLEAN = Object.fromEntries(
  [SHARED, LINE].map((name) => [name, readFileSync(new URL(`delivery/${name}`, import.meta.url), 'utf8')]),
);

const firstElement = (name) => new RegExp(`<${name}( [^>]*)?/>|<${name}[ >].*?</${name}>`, 's');

export const swap = (from, to) => (xml) => xml.replace(from, to);

/** Changes the first element of this name, inside the first `within`. */
const change = (name, to, within = 'dataObjects') =>
  swap(firstElement(within), (outer) => outer.replace(firstElement(name), to));
export const drop = (name, within) => change(name, '', within);
export const double = (name, within) => change(name, '$&$&', within);
export const put = (xml, into) => swap(`</${into}>`, `${xml}</${into}>`);

/** Takes the frames out of their CompositeFrame, and dates each. */
export const loose = (xml) =>
  xml
    .replace(
      /<CompositeFrame.*<frames>/s,
      xml.includes('<ResourceFrame') ? '' : '<ResourceFrame id="TST:ResourceFrame:1" version="1"></ResourceFrame>',
    )
    .replace('</frames></CompositeFrame>', '')
    .replace(/<\w+Frame [^>]*>/g, '$&<validityConditions/>');

const editing =
  (name) =>
  (...edits) => ({ ...CLEAN, [name]: edits.reduce((xml, edit) => edit(xml), CLEAN[name]) });
export const shared = editing(SHARED);
export const line = editing(LINE);

/** The line as a FlexibleLine that raises no rule. */
export const flexible = (...edits) =>
  line(
    swap(/(<\/?|TST:)Line\b/g, '$1FlexibleLine'),
    put(
      '<FlexibleLineType>fixed</FlexibleLineType><BookingContact/><MinimumBookingPeriod>PT1H</MinimumBookingPeriod>',
      'FlexibleLine',
    ),
    ...edits,
  );

/** The second journey feeds the first at B, two minutes before that leaves. It raises no rule. */
export const interchange = (...edits) =>
  line(
    swap(/<DatedServiceJourney .*\n.*\n/, ''),
    swap('<JourneyPatternRef ref="TST:JourneyPattern:2"', '<dayTypes><DayTypeRef ref="TST:DayType:1"/></dayTypes>$&'),
    swap('01:00:00', '23:48:00'),
    swap('01:03:00', '23:53:00'),
    put(
      `<journeyInterchanges><ServiceJourneyInterchange id="TST:ServiceJourneyInterchange:1" version="1">
      <FromPointRef ref="TST:ScheduledStopPoint:B"/><ToPointRef ref="TST:ScheduledStopPoint:B"/>
      <FromJourneyRef ref="TST:ServiceJourney:2" version="1"/><ToJourneyRef ref="TST:ServiceJourney:1" version="1"/>
      </ServiceJourneyInterchange></journeyInterchanges>`,
      'TimetableFrame',
    ),
    ...edits,
  );

export const area = (positions) =>
  shared(
    put(
      `<flexibleStopPlaces><FlexibleStopPlace><areas><FlexibleArea><gml:Polygon><gml:exterior><gml:LinearRing>
      <gml:posList>${positions}</gml:posList></gml:LinearRing></gml:exterior></gml:Polygon></FlexibleArea></areas></FlexibleStopPlace></flexibleStopPlaces>`,
      'SiteFrame',
    ),
  );
