import { badInput } from '../base/failure.js';
import type { Workspace } from '../pipeline/workspace.js';
import type { Settings } from '../settings/definitions.js';
import { STAGES, stagesOf } from '../stages/stages.js';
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
  settings: Settings,
  { sample, replay }: { sample?: boolean; replay?: string },
): Promise<Watch> {
  if (!sample && !replay && !settings['watch.urls']?.length && (await stagesOf(workspace)) !== STAGES) {
    throw badInput(
      `${workspace.folder} was made from GTFS or NeTEx, which Avinor says nothing of.\nName its real-time source with --url, or in watch.urls.`,
    );
  }
  if (sample) await buildSample(workspace, settings);
  const recorder = await Recorder.open(workspace, sample);
  return { recorder, live: await Live.open(workspace, recorder) };
}
