import type { Listing } from '../../../base/batches.js';
import { DAY } from '../../../base/dates.js';
import { type Child, field, group, streamed, type XmlElement } from '../../../base/xml/builder.js';
import type { ByLine, Timetable } from '../../../timetable/timetable.js';
import { localRef, object, ordered } from '../write/objects.js';

interface Service {
  id: string;
  dates: string[];
}

const SERVICES: Listing = {
  rows: `
    select line_id, service_id as id from line_journeys join journey_services on journey_id = line_journeys.id
    group by line_id, service_id order by line_id, min(journey_id)`,
  lists: { dates: 'select id, unnest(dates) as position, unnest(dates) as item from services' },
};

function dayBits({ dates }: Service): string {
  const days = dates.map((date) => Date.parse(date) / DAY);
  return days.map((day, index) => '1'.padStart(day - (days[index - 1] ?? day - 1), '0')).join('');
}

/** Gives the function that writes the day types of one line after another: one for each set of dates, as day bits. */
export function calendars(timetable: Timetable): (lineId: string) => Child {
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
  const services = (): ByLine<Service> => timetable.listByLine(SERVICES);
  const [dayTypesOf, periodsOf, assignmentsOf] = [services(), services(), services()];
  return (lineId) => [
    group('dayTypes', streamed(dayTypesOf(lineId), dayType)),
    group('operatingPeriods', streamed(periodsOf(lineId), period)),
    group('dayTypeAssignments', streamed(assignmentsOf(lineId), assignment)),
  ];
}
