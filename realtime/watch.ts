import { badInput } from '../base/failure.js';
import type { Invocation } from '../pipeline/invocation.js';
import { datasetIn } from './plan/stores.js';
import { Recorder } from './recorder.js';
import { buildSample } from './sample.js';

/** Where real time comes from: by polling, from saved responses at a path, or from the synthetic day. */
export interface RealTimeChoice {
  realtime?: boolean;
  replay?: string;
  sample?: boolean;
}

/** Opens the workspace's real-time log for recording, by polling or by a replay. One process at a time may have it. */
export async function openWatch(invocation: Invocation, { sample, replay }: RealTimeChoice): Promise<Recorder> {
  const { workspace, given } = invocation;
  if (sample && replay !== undefined) throw badInput('The options sample and replay cannot be given together.');
  const pollsAvinor = !sample && !replay && !given.settings['watch.urls']?.length;
  const dataset = pollsAvinor ? await datasetIn(invocation) : undefined;
  if (dataset && !dataset.is_flights) {
    throw badInput(
      `${workspace.folder} was made from GTFS or NeTEx, so Avinor's feed has no real time for it.\n` +
        'Name its real-time source with --url, or in watch.urls.',
    );
  }
  if (sample) await buildSample(workspace, given);
  return Recorder.open(invocation, sample);
}
