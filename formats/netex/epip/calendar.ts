// The calendar of a line in EPIP, the European profile of NeTEx.
// Each service (a set of dates) is a day type, whose period has a bit for each day.
// `listByLine` gives a function that streams a query's rows for one line after another.
import type { ListedRow, Listing } from '../../../base/batches.js';
import { DAY } from '../../../base/dates.js';
import { type Child, field, group, streamed, type XmlElement } from '../../../base/xml/builder.js';
import type { Timetable } from '../../../timetable/timetable.js';
import { localRef, object, ordered } from '../write/objects.js';

const SERVICES = {
  rows: 'formats/netex/epip/listings/services.sql',
  lists: { dates: 'formats/netex/epip/listings/service_dates.sql' },
} satisfies Listing;

type Service = ListedRow<typeof SERVICES>;

/** A digit for each day from the first date to the last. A Monday and the Thursday after give `1001`. */
function dayBits({ dates }: Service): string {
  let bits = '';
  let dayBefore: number | undefined;
  for (const date of dates) {
    const day = Date.parse(date) / DAY;
    const daysBetween = dayBefore === undefined ? 0 : day - dayBefore - 1;
    bits += `${'0'.repeat(daysBetween)}1`;
    dayBefore = day;
  }
  return bits;
}

/** Gives the function that writes a line's day types. It must be called for the lines in the order of their ids. */
export function calendarWriter(timetable: Timetable): (lineId: string) => Child {
  const idOf = (type: string, { id }: Service): string => `${timetable.dataset.codespace}:${type}:${id}`;
  const dayType = (service: Service): XmlElement => object(idOf('DayType', service));
  const period = (service: Service): XmlElement =>
    object(
      idOf('UicOperatingPeriod', service),
      field('FromDate', `${service.dates[0]}T00:00:00`),
      field('ToDate', `${service.dates.at(-1)}T00:00:00`),
      field('ValidDayBits', dayBits(service)),
    );
  const assignment = (service: Service, index: number): XmlElement =>
    ordered(
      idOf('DayTypeAssignment', service),
      index + 1,
      localRef('OperatingPeriodRef', idOf('UicOperatingPeriod', service)),
      localRef('DayTypeRef', idOf('DayType', service)),
    );
  // The services are gone through three times, so there are three readers of them.
  const dayTypesOf = timetable.listByLine(SERVICES);
  const periodsOf = timetable.listByLine(SERVICES);
  const assignmentsOf = timetable.listByLine(SERVICES);
  return (lineId) => [
    group('dayTypes', streamed(dayTypesOf(lineId), dayType)),
    group('operatingPeriods', streamed(periodsOf(lineId), period)),
    group('dayTypeAssignments', streamed(assignmentsOf(lineId), assignment)),
  ];
}
