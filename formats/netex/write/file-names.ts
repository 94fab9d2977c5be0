// The names of a Nordic delivery's files. They suit Marduk and Antu (Entur's importer and validator) and
// OpenTripPlanner's Norwegian settings alike. A codespace is the first part of an id, such as RUT of RUT:Line:12.
import { localPart } from '../../../timetable/ids.js';

/** A file whose name starts with an underscore is shared: it has what the files of several lines refer to. */
export const SHARED_NAME = /(^|\/)_[^/]*$/;

export const isSharedName = (name: string): boolean => SHARED_NAME.test(name);

export const STOPS_FILE_NAME = '_stops.xml';

export const sharedFileName = (codespace: string): string => `_${codespace}_shared_data.xml`;

/** A line from another codespace has that in its name too, as in `VYG.R10`, so that no two lines share a file. */
export function lineName(codespace: string, lineId: string): string {
  const otherCodespace = lineId.startsWith(`${codespace}:`) ? '' : `${lineId.slice(0, 3)}.`;
  return otherCodespace + localPart(lineId);
}

export const lineFileName = (codespace: string, lineId: string): string =>
  `${codespace}_${lineName(codespace, lineId)}.xml`;
