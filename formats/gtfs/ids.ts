import { localPart } from '../../timetable/ids.js';
import type { Stop } from '../../timetable/model.js';

/** Gives the GTFS id of a stop or station: the last part of its NeTEx id, such as BOO, unless two would then be the same. */
export function stopIds(stops: readonly Stop[]): (id: string) => string {
  const ids = new Set(
    stops.flatMap(({ id, stop_place_id, stop_place_name }) =>
      stop_place_id && stop_place_name ? [id, stop_place_id] : [id],
    ),
  );
  return new Set([...ids].map(localPart)).size === ids.size ? localPart : String;
}
