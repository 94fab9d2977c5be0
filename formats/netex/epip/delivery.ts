import type { OutputFile } from '../../../base/files/zip-writer.js';
import { nameServices } from '../../../timetable/calendars.js';
import { requireCoordinates } from '../../../timetable/checks.js';
import type { Timetable } from '../../../timetable/timetable.js';
import { lineFileName } from '../write/file-names.js';
import { lineOffers, type SpannedLine } from './line-offer.js';

const LINES = `
  from lines join (
    select line_id as id, min(first_date) as first_date, max(last_date) as last_date
    from line_journeys join journey_services on journey_id = line_journeys.id
    join (select id as service_id, dates[1] as first_date, dates[-1] as last_date from services) using (service_id)
    group by all
  ) using (id) order by id`;

/** The files of a delivery in the European profile: one for each line, complete in itself. */
export async function* files(timetable: Timetable): AsyncGenerator<OutputFile> {
  await requireCoordinates(timetable.database, 'EPIP');
  await nameServices(timetable.database);
  const lineOffer = await lineOffers(timetable);
  for await (const line of timetable.list<SpannedLine>({ rows: LINES }))
    yield { name: `NX-PI-01_${lineFileName(timetable.dataset.codespace, line.id)}`, content: lineOffer(line) };
}
