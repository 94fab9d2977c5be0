import { resolve } from 'node:path';
import { badInput } from '../base/failure.js';
import { placeWhole } from '../base/files/whole-file.js';
import { type OutputFile, writeZip } from '../base/files/zip-writer.js';
import { gtfsFiles } from '../formats/gtfs/write.js';
import { epipFiles } from '../formats/netex/epip/delivery.js';
import { readStopRegister } from '../formats/netex/stop-register.js';
import { nordicFiles } from '../formats/netex/write/delivery.js';
import { refreshRegister } from '../formats/reference/register.js';
import { withStores } from '../pipeline/stores.js';
import { FILES, type Workspace } from '../pipeline/workspace.js';
import type { Settings } from '../settings/definitions.js';
import { registerPath } from '../settings/paths.js';
import { serviceFinder } from '../timetable/calendars.js';
import { type Filter, filtered } from '../timetable/filter.js';
import type { Timetable } from '../timetable/model.js';
import { readTimetable } from '../timetable/read.js';
import { requireCoordinates } from '../timetable/stations.js';
import { refuseStale } from './freshness.js';

const WRITERS = { netex: nordicFiles, epip: epipFiles, gtfs: gtfsFiles } satisfies Record<
  string,
  (timetable: Timetable) => AsyncIterable<OutputFile>
>;

export interface ExportRequest {
  workspace: Workspace;
  settings: Settings;
  format: keyof typeof WRITERS;
  out: string;
  filter: Filter;
  withStops?: boolean;
}

export interface Exported {
  files: number;
  lines: number;
  journeys: number;
  datedJourneys: number;
  stops: number;
  firstDate: string;
  lastDate: string;
  /** Journeys whose own mode or operator the format has no place for. */
  simplified: number;
}

/** Fills in what the input lacked and the settings give: coordinates, and the authority's address. */
async function supplied(timetable: Timetable, { settings, withStops }: ExportRequest): Promise<Timetable> {
  const lacksPlaces = timetable.stops.some(({ latitude }) => latitude === null);
  if (lacksPlaces) await refreshRegister(settings);
  const path = registerPath(settings);
  const register = path && lacksPlaces ? await readStopRegister(path) : undefined;
  const stops = timetable.stops.map((stop) => {
    const place = stop.latitude === null ? register?.get(stop.quay_id ?? '') : undefined;
    return place
      ? {
          ...stop,
          latitude: place.latitude ?? null,
          longitude: place.longitude ?? null,
          stop_place_id: place.stopPlaceId ?? stop.stop_place_id,
        }
      : stop;
  });
  if (withStops) requireCoordinates(stops, '--with-stops');
  return {
    ...timetable,
    stops,
    dataset: { ...timetable.dataset, has_own_stops: timetable.dataset.has_own_stops || withStops === true },
    authorities: timetable.authorities.map((authority) => ({
      ...authority,
      url: authority.url ?? settings.authorityUrl,
    })),
  };
}

async function describe(timetable: Timetable, format: string): Promise<Omit<Exported, 'files'>> {
  const serviceOf = serviceFinder(timetable.dayTypes);
  const counts = {
    lines: timetable.lines.length,
    journeys: 0,
    datedJourneys: 0,
    stops: timetable.stops.length,
    simplified: 0,
  };
  for await (const [, journeys] of timetable.journeysByLine()) {
    for (const journey of journeys) {
      counts.journeys += 1;
      counts.datedJourneys += serviceOf(journey).dates.length;
      if (format === 'gtfs' && (journey.mode ?? journey.operator_id)) counts.simplified += 1;
    }
  }
  return { ...counts, firstDate: timetable.dataset.first_date, lastDate: timetable.dataset.last_date };
}

/** Writes a workspace's timetable, or the part that a filter keeps, as a zip. */
export async function writeExport(request: ExportRequest): Promise<Exported> {
  const { workspace, format, out, filter } = request;
  if (Object.values(FILES).some((file) => resolve(workspace.path(file)) === resolve(out)))
    throw badInput(`${out} is the workspace's own file. Choose another name.`);
  await refuseStale(workspace);
  const timetable = await supplied(
    await withStores(workspace, async (database) => filtered(await readTimetable(database), filter)),
    request,
  );
  const files = await placeWhole(out, (path) =>
    writeZip(path, new Date(timetable.dataset.published_at), WRITERS[format](timetable)),
  );
  return { files, ...(await describe(timetable, format)) };
}
