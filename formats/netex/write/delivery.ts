import type { OutputFile } from '../../../base/files/zip-writer.js';
import type { Timetable } from '../../../timetable/timetable.js';
import { nordicFile } from './envelope.js';
import { lineFileName, STOPS_FILE_NAME, sharedFileName } from './file-names.js';
import { lineFiles } from './line-file.js';
import { object } from './objects.js';
import { sharedFile } from './shared-file.js';
import { sites } from './site-frame.js';

/** The files of a Nordic delivery, made one at a time. */
export async function* files(timetable: Timetable): AsyncGenerator<OutputFile> {
  const { dataset } = timetable;
  yield { name: sharedFileName(dataset.codespace), content: sharedFile(timetable) };
  if (dataset.has_own_stops) {
    const frame = object(
      `${dataset.codespace}:SiteFrame:stops`,
      sites(timetable.all('stations'), dataset.has.zones && timetable.all('zones'), true),
    );
    yield { name: STOPS_FILE_NAME, content: nordicFile(dataset, 'stops', frame) };
  }
  const lineFile = await lineFiles(timetable);
  for await (const line of timetable.all('lines'))
    yield { name: lineFileName(dataset.codespace, line.id), content: lineFile(line) };
}
