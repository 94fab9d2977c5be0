// The names of a Nordic delivery's files. They suit Marduk, Antu and OpenTripPlanner's Norwegian settings alike.
import { localPart } from '../../../timetable/ids.js';

export const STOPS_FILE_NAME = '_stops.xml';

export const sharedFileName = (codespace: string): string => `_${codespace}_shared_data.xml`;

/**
 * A line from another codespace has that in its name too, as in `RUT_VYG.R10.xml`, so that no two lines share a file.
 */
export function lineFileName(codespace: string, lineId: string): string {
  const otherCodespace = lineId.startsWith(`${codespace}:`) ? '' : `${lineId.slice(0, 3)}.`;
  return `${codespace}_${otherCodespace}${localPart(lineId)}.xml`;
}
