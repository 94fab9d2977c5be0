import { badInput } from '../base/failure.js';
import type { Workspace } from '../pipeline/workspace.js';
import type { GivenSettings } from '../settings/load.js';
import { resourcesOf } from '../settings/resources.js';
import { formatIn } from '../stages/stages.js';
import { Live } from './live.js';
import { Recorder } from './recorder.js';
import { buildSample } from './sample.js';

export interface Watch {
  recorder: Recorder;
  live: Live;
}

/** Claims the workspace's log, for polling or for a replay. */
export async function openWatch(
  workspace: Workspace,
  given: GivenSettings,
  { sample, replay }: RealTimeChoice,
): Promise<Watch> {
  if (!sample && !replay && !given.settings['watch.urls']?.length && (await formatIn(workspace)).holds !== 'flights') {
    throw badInput(
      `${workspace.folder} was made from GTFS or NeTEx, which Avinor says nothing of.\nName its real-time source with --url, or in watch.urls.`,
    );
  }
  if (sample) await buildSample(workspace, given);
  const recorder = await Recorder.open(workspace, resourcesOf(given.settings, workspace.folder), sample);
  return { recorder, live: await Live.open(workspace, recorder) };
}

export interface RealTimeChoice {
  realtime?: boolean;
  replay?: string;
  sample?: boolean;
}
