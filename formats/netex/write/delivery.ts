import { type OutputFile, writeZip } from '../../../base/files/zip-writer.js';
import type { Timetable } from '../../../timetable/model.js';
import { nordicFile } from './envelope.js';
import { lineFileName, STOPS_FILE_NAME, sharedFileName } from './file-names.js';
import { lineFile } from './line-file.js';
import { sharedFile } from './shared-file.js';
import { siteFrame } from './site-frame.js';

/** The files of a Nordic delivery, made one at a time. */
export async function* nordicFiles(timetable: Timetable): AsyncGenerator<OutputFile> {
  yield { name: sharedFileName(timetable.dataset.codespace), content: sharedFile(timetable) };
  if (timetable.dataset.has_own_stops)
    yield { name: STOPS_FILE_NAME, content: nordicFile(timetable.dataset, 'stops', siteFrame(timetable, 'stops')) };
  for await (const [line, journeys] of timetable.journeysByLine()) {
    yield {
      name: lineFileName(timetable.dataset.codespace, line.id),
      content: lineFile(timetable.dataset, line, journeys),
    };
  }
}

/** Streams a Nordic delivery to a zip, and gives its number of files. */
export const writeNordicDelivery = (path: string, timetable: Timetable): Promise<number> =>
  writeZip(path, new Date(timetable.dataset.published_at), nordicFiles(timetable));
