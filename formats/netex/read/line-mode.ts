// Reads a line's mode and submode. The Nordic profile has no word for some that GTFS has, such as a trolleybus or
// high-speed rail. Our own NeTEx then has the profile's nearest, and the route type as a key value.
import { modeOfRouteType } from '../../gtfs/route-types.js';
import { GTFS_KEY } from '../keys.js';
import { profileMode, SUBMODE_ELEMENTS } from '../nordic-modes.js';
import { submodeOf } from '../values.js';
import { keyValue } from './details.js';
import type { ReadNode } from './read-node.js';

/** The route type counts only where the elements are as we write them for it, so that an edit of them is not undone. */
export function lineModeOf(line: ReadNode): { mode?: string; submode?: string } {
  const written = { mode: line.value('TransportMode'), submode: submodeOf(line) };
  const typed = modeOfRouteType(Number(keyValue(line, `${GTFS_KEY}route_type`)));
  if (typed.mode === undefined) return written;
  const writtenForType = SUBMODE_ELEMENTS.has(typed.submode ?? '') ? typed.submode : undefined;
  return written.mode === profileMode(typed.mode) && written.submode === writtenForType ? typed : written;
}
