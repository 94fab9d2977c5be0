// Writes a timetable in EPIP, the European profile of NeTEx.
import type { OutputFile } from '../../../base/files/zip-writer.js';
import { requireCoordinates } from '../../../timetable/checks.js';
import type { Timetable } from '../../../timetable/timetable.js';
import { placeTransfers } from '../write/transfers.js';
import { fileNamer } from './file-names.js';
import { lineOfferWriter } from './line-offer.js';

/** The files of a delivery in the European profile: one for each line, complete in itself. */
export async function* files(timetable: Timetable): AsyncGenerator<OutputFile> {
  await requireCoordinates(timetable.database, 'EPIP');
  // These two make the temporary tables that the writers read: each journey's set of dates, and each transfer's line.
  await timetable.database.runFile('timetable/services.sql');
  await placeTransfers(timetable);
  await timetable.database.runFile('formats/netex/journey_number.sql');
  const fileNameOf = await fileNamer(timetable);
  const lineOffer = await lineOfferWriter(timetable);
  for await (const line of timetable.list({ rows: 'formats/netex/epip/listings/lines.sql' }))
    yield { name: fileNameOf(line.id), content: lineOffer(line) };
}
