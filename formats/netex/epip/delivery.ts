import type { OutputFile } from '../../../base/files/zip-writer.js';
import { serviceFinder } from '../../../timetable/calendars.js';
import { excerpter } from '../../../timetable/excerpt.js';
import type { Timetable } from '../../../timetable/model.js';
import { requireCoordinates } from '../../../timetable/stations.js';
import { lineFileName } from '../write/file-names.js';
import { lineOffer } from './line-offer.js';

/** The files of a delivery in the European profile: one for each line, complete in itself. */
export async function* epipFiles(timetable: Timetable): AsyncGenerator<OutputFile> {
  requireCoordinates(timetable.stops, 'EPIP');
  const [excerpt, serviceOf] = [excerpter(timetable), serviceFinder(timetable.dayTypes)];
  for await (const [line, journeys] of timetable.journeysByLine()) {
    yield {
      name: `NX-PI-01_${lineFileName(timetable.dataset.codespace, line.id)}`,
      content: lineOffer(excerpt([[line, journeys]]), journeys, serviceOf),
    };
  }
}
