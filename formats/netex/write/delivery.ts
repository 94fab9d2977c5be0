// Writes a timetable in the Nordic profile of NeTEx: a shared file with what the lines have in common, and a file for
// each line. A timetable that does not leave its stops to the national register also gets a file of stops.
import type { OutputFile } from '../../../base/files/zip-writer.js';
import { ALL } from '../../../timetable/listings.js';
import type { Timetable } from '../../../timetable/timetable.js';
import { nordicFile } from './envelope.js';
import { lineFileName, STOPS_FILE_NAME, sharedFileName } from './file-names.js';
import { lineFileWriter } from './line-file.js';
import { object } from './objects.js';
import { sharedFile } from './shared-file.js';
import { sites } from './site-frame.js';
import { placeTransfers } from './transfers.js';

function stopsFile(timetable: Timetable): AsyncIterable<Buffer> {
  const { dataset } = timetable;
  const zones = dataset.has.zones && timetable.list(ALL.zones);
  const frame = object(`${dataset.codespace}:SiteFrame:stops`, sites('nordic', timetable.list(ALL.stations), zones));
  return nordicFile(dataset, 'stops', frame);
}

/** The files of a Nordic delivery, made one at a time. */
export async function* files(timetable: Timetable): AsyncGenerator<OutputFile> {
  const { codespace, has_own_stops } = timetable.dataset;
  // This decides in which form, and with which line, each transfer is written.
  await placeTransfers(timetable);
  yield { name: sharedFileName(codespace), content: sharedFile(timetable) };
  if (has_own_stops) yield { name: STOPS_FILE_NAME, content: stopsFile(timetable) };
  const lineFile = await lineFileWriter(timetable);
  for await (const line of timetable.list(ALL.lines))
    yield { name: lineFileName(codespace, line.id), content: lineFile(line) };
}
