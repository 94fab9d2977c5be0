import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { badInput, EXIT } from '../base/failure.js';
import { writeWhole } from '../base/files/whole-file.js';
import { counted, figure, listed } from '../base/wording.js';
import { tripUpdates } from '../formats/gtfs/realtime-write.js';
import { estimatedTimetable } from '../formats/siri/estimated-timetable.js';
import type { Call } from '../pipeline/call.js';
import type { Live } from '../realtime/live.js';
import { Poller, type PollResult } from '../realtime/poller.js';
import { type Replayed, replay, replayPath } from '../realtime/replay.js';
import { responsesOf, sampleDay } from '../realtime/sample.js';
import { type MatchSummary, matchSummary } from '../realtime/summary.js';
import { openWatch, type Watch } from '../realtime/watch.js';
import type { Settings } from '../settings/definitions.js';
import { withCall } from './calling.js';
import type { WorkspaceArguments } from './options.js';
import { ProgressLine } from './text/progress.js';
import { print, printJson, warn, write } from './text/terminal.js';

interface WatchArguments extends WorkspaceArguments {
  replay?: string;
  sample?: boolean;
  url?: string[];
  once?: boolean;
  out?: string;
}

const passed = (bad: number): string => (bad > 0 ? `, ${figure(bad)} unreadable and passed` : '');

function pollLine({ at, outcome, responses, changes, matched = 0, unmatched = 0, bad, errors }: PollResult): string {
  const line = `${at.slice(0, 19)}Z ${outcome}: ${counted(responses, 'response')}, ${counted(changes, 'change')} (${figure(matched)} matched, ${figure(unmatched)} not)${passed(bad)}`;
  return errors.length > 0 ? `${line}. ${listed(errors, 3)}` : line;
}

const replayLines = ({ responses, skipped, changes, bad, errors }: Replayed, log: MatchSummary): string[] => [
  `Recorded ${counted(responses, 'response')}, with ${counted(changes, 'change')}${passed(bad)}.${skipped > 0 ? ` ${figure(skipped)} had been recorded before.` : ''}`,
  ...(errors.length > 0 ? [`Could not read ${counted(errors.length, 'response')}: ${listed(errors, 3)}.`] : []),
  `The log has ${counted(log.observations, 'observation')}: ${figure(log.matched)} matched, to ${counted(log.journeys, 'journey')}${log.legs > 0 ? ` and ${counted(log.legs, 'whole leg')}` : ''}; ${figure(log.unmatched)} unmatched${log.unassigned > 0 ? `; ${figure(log.unassigned)} of vehicles on no journey` : ''}.`,
  'See "rutefly punctuality", or query observations.* with "rutefly sql".',
];

async function writeFeeds(folder: string, live: Live, now: number): Promise<void> {
  await live.refresh(now);
  const siri = estimatedTimetable(live.journeys, live.producer(now));
  if (siri) await writeWhole(join(folder, 'siri-et.xml'), siri);
  else {
    rmSync(join(folder, 'siri-et.xml'), { force: true });
    warn('No journey is under way or to come, so there is no SIRI-ET to write.');
  }
  await writeWhole(join(folder, 'trip-updates.pb'), tripUpdates(live.journeys, live.gtfsIds, now));
}

/** Gives the moment that the log now stands at. */
async function replayAll(args: WatchArguments, call: Call, { recorder, live }: Watch): Promise<number> {
  const line = new ProgressLine();
  const options = {
    progress: (done: number, total: number) => line.show(`${figure(done)} of ${counted(total, 'response')}`),
  };
  const replaying = args.replay
    ? replayPath(args.replay, recorder, live, options)
    : replay(responsesOf(sampleDay().polls), recorder, live, options);
  const replayed = await replaying.finally(() => line.clear());
  const log = await matchSummary(call);
  if (args.json) printJson({ ...replayed, ...log });
  else print(...replayLines(replayed, log));
  return replayed.lastAt ?? 0;
}

async function pollAll(args: WatchArguments, settings: Settings, { recorder, live }: Watch): Promise<number> {
  const poller = new Poller(settings, recorder, live);
  for (const signal of ['SIGTERM', 'SIGINT']) process.once(signal, () => poller.stop());
  await poller.run(async (poll) => {
    if (args.json) await write(`${JSON.stringify(poll)}\n`);
    else print(pollLine(poll));
    if (!args.once) return;
    if (poll.outcome !== 'ok') process.exitCode = EXIT.broken;
    await poller.stop();
  });
  return Date.now();
}

export async function watch(args: WatchArguments): Promise<void> {
  const isReplay = args.sample || args.replay !== undefined;
  if (args.out && !isReplay && !args.once)
    throw badInput('--out needs an end: add --once, or use "rutefly serve --realtime".');
  const set = [...(args.set ?? []), ...(args.url ? [`watch.urls=${args.url.join(' ')}`] : [])];
  await withCall({ ...args, set }, async (call) => {
    const opened = await openWatch(call.workspace, call.given, args);
    try {
      const now = await (isReplay ? replayAll(args, call, opened) : pollAll(args, call.given.settings, opened));
      if (args.out) await writeFeeds(args.out, opened.live, now);
    } finally {
      await opened.recorder.close();
    }
  });
}
