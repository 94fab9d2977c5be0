// The `watch` command: records real-time data, by polling its source or by replaying saved responses.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { badInput } from '../base/failure.js';
import { writeWhole } from '../base/files/whole-file.js';
import { asStage } from '../base/progress.js';
import { counted, figure } from '../base/wording.js';
import { tripUpdates } from '../formats/gtfs/realtime-write.js';
import { vehiclePositions } from '../formats/gtfs/vehicle-positions.js';
import { withBreaksClosed } from '../formats/siri/broken-journeys.js';
import { estimatedTimetable } from '../formats/siri/estimated-timetable.js';
import type { Invocation } from '../pipeline/invocation.js';
import { refuseWrongPlaces } from '../pipeline/places.js';
import { countTooFastForHub, HUB_MOST_KMH } from './hub-speed.js';
import { KnownStops } from './known-stops.js';
import { journeysForPlanners, producerOf } from './live.js';
import { Poller, type PollResult } from './poller.js';
import type { Recorder } from './recorder.js';
import { type Replayed, replay, replayPath } from './replay.js';
import { responsesOf, sampleDay } from './sample.js';
import { type MatchSummary, matchSummary } from './summary.js';
import { currentVehicles } from './vehicles/current.js';
import { openWatch } from './watch.js';
import { withdraw } from './withdrawn.js';

export interface WatchChoices {
  /** Reads saved responses from this folder, zip or file, in place of polling. */
  replay?: string;
  /** Replays a synthetic day. */
  sample?: boolean;
  /** Polls once, and ends. */
  once?: boolean;
  /** At the end, writes SIRI-ET and GTFS-realtime to this folder. It needs `once`, `replay` or `sample`. */
  out?: string;
  /** Is told of each poll, and is awaited. */
  onPoll?(poll: PollResult): unknown;
}

/** What a replay recorded, and how the whole log then matches the timetable. */
export type ReplayResult = Replayed & MatchSummary;

/** Polling gives its last poll, or null if it was stopped before the first. */
export type WatchResult = ReplayResult | PollResult | null;

/** Writes the real-time state at the instant `now` as SIRI-ET, and as GTFS-realtime's trip updates and positions. */
async function writeFeeds({ observer }: Invocation, folder: string, recorder: Recorder, now: number): Promise<void> {
  const window = await recorder.tracker.follow(now);
  const journeys = journeysForPlanners(window, now);
  const current = withBreaksClosed(KnownStops.inNetex(window.plan.catalog).journeys(journeys));
  const inSiri = [...current, ...withdraw(recorder.state, current, now)];
  const tooFast = countTooFastForHub(inSiri, window.plan.catalog);
  if (tooFast > 0)
    observer?.warn?.(
      `Entur's hub would remove ${counted(tooFast, 'extra journey')} from siri-et.xml, as faster than ${HUB_MOST_KMH} km/h.`,
    );
  if (inSiri.length > 0)
    await writeWhole(join(folder, 'siri-et.xml'), estimatedTimetable(inSiri, producerOf(window, now)));
  else {
    rmSync(join(folder, 'siri-et.xml'), { force: true });
    observer?.warn?.('No journey is under way or to come, so there is no SIRI-ET to write.');
  }
  const inGtfs = KnownStops.inGtfs(window.plan.catalog);
  await writeWhole(join(folder, 'trip-updates.pb'), tripUpdates(inGtfs.journeys(journeys), now));
  const vehicles = await currentVehicles(window, recorder.fleet, now);
  await writeWhole(join(folder, 'vehicle-positions.pb'), vehiclePositions(inGtfs.vehicles(vehicles), now));
}

async function replayAll(invocation: Invocation, choices: WatchChoices, recorder: Recorder): Promise<ReplayResult> {
  const { observer } = invocation;
  const progress = (done: number, total: number): void =>
    observer?.progress?.(`${figure(done)} of ${counted(total, 'response')}`);
  const replayed = await asStage(observer, 'replay', () =>
    choices.replay
      ? replayPath(choices.replay, recorder, { progress })
      : replay(responsesOf(sampleDay().polls), recorder, { progress }),
  );
  if (choices.out) await writeFeeds(invocation, choices.out, recorder, replayed.lastAt ?? 0);
  return { ...replayed, ...(await matchSummary(invocation)) };
}

/** Polls once, or until the signal comes. */
async function pollAll(invocation: Invocation, choices: WatchChoices, recorder: Recorder): Promise<PollResult | null> {
  const { given, signal } = invocation;
  if (signal?.aborted) return null;
  const poller = new Poller(given.settings, recorder);
  const stop = (): Promise<void> => poller.stop();
  let last: PollResult | null = null;
  async function tell(poll: PollResult): Promise<void> {
    last = poll;
    await choices.onPoll?.(poll);
  }
  signal?.addEventListener('abort', stop);
  try {
    await (choices.once ? tell(await poller.poll()) : poller.run(tell));
  } finally {
    signal?.removeEventListener('abort', stop);
    await stop();
  }
  if (choices.out) await writeFeeds(invocation, choices.out, recorder, Date.now());
  return last;
}

export async function watch(invocation: Invocation, choices: WatchChoices): Promise<WatchResult> {
  const isReplay = choices.sample || choices.replay !== undefined;
  if (choices.out && !isReplay && !choices.once)
    throw badInput(
      '--out is written when watch ends, so add --once. For live streams, use "rutefly serve --realtime".',
    );
  refuseWrongPlaces({ work: invocation.workspace.folder, out: choices.out });
  // The signal is how polling ends, so it must not cut off the recording of the last answers.
  const recorder = await openWatch(isReplay ? invocation : { ...invocation, signal: undefined }, choices);
  try {
    return await (isReplay ? replayAll : pollAll)(invocation, choices, recorder);
  } finally {
    await recorder.close();
  }
}
