// The command `rutefly watch`: records real-time data, by polling its source or by replaying saved responses.
// The log is all that has been recorded. Each observation in it is matched, if it can be, to a journey of the
// timetable.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { badInput, EXIT } from '../base/failure.js';
import { writeWhole } from '../base/files/whole-file.js';
import { counted, figure, listed } from '../base/wording.js';
import { tripUpdates } from '../formats/gtfs/realtime-write.js';
import { estimatedTimetable } from '../formats/siri/estimated-timetable.js';
import type { Invocation } from '../pipeline/invocation.js';
import { journeysForPlanners, producerOf } from '../realtime/live.js';
import { Poller, type PollResult } from '../realtime/poller.js';
import type { Recorder } from '../realtime/recorder.js';
import { type Replayed, replay, replayPath } from '../realtime/replay.js';
import { responsesOf, sampleDay } from '../realtime/sample.js';
import { type MatchSummary, matchSummary } from '../realtime/summary.js';
import { openWatch } from '../realtime/watch.js';
import type { Settings } from '../settings/definitions.js';
import { withInvocation } from './invoke.js';
import type { WorkspaceArguments } from './options.js';
import { ProgressLine } from './text/progress.js';
import { print, printJson, warn, write } from './text/terminal.js';

interface WatchArguments extends WorkspaceArguments {
  replay?: string;
  sample?: boolean;
  url?: string[];
  header?: string[];
  once?: boolean;
  out?: string;
}

/** A count with its words, as one more item of a list; nothing if it is 0. */
const ifAny = (count: number, words: string, separator = ', '): string =>
  count > 0 ? `${separator}${figure(count)} ${words}` : '';

/** The entities of some responses that were not recorded. */
const notRecorded = ({ bad, unread }: Pick<Replayed, 'bad' | 'unread'>): string =>
  ifAny(bad, 'unreadable and passed') + ifAny(unread, unread === 1 ? 'alert not read' : 'alerts not read');

function pollLine(poll: PollResult): string {
  const { at, outcome, responses, changes, matched, unmatched, contradictory, errors, warnings } = poll;
  const counts = `${counted(responses, 'response')}, ${counted(changes, 'change')}`;
  const matches = `${figure(matched)} matched, ${figure(unmatched)} not${ifAny(contradictory, 'contradictory')}`;
  const line = `${at.slice(0, 19)}Z ${outcome}: ${counts} (${matches})${notRecorded(poll)}`;
  const problems = [...errors, ...warnings];
  return problems.length > 0 ? `${line}. ${listed(problems, 3)}` : line;
}

function logLine(log: MatchSummary): string {
  const legs = log.legs > 0 ? ` and ${counted(log.legs, 'whole leg')}` : '';
  const matched = `${figure(log.matched)} matched, to ${counted(log.journeys, 'journey')}${legs}`;
  const others =
    `${figure(log.unmatched)} unmatched` +
    ifAny(log.unassigned, 'of vehicles on no journey', '; ') +
    ifAny(log.contradictory, 'contradictory', '; ');
  return `The log has ${counted(log.observations, 'observation')}: ${matched}; ${others}.`;
}

function replayLines(replayed: Replayed, log: MatchSummary): string[] {
  const { responses, skipped, changes, errors } = replayed;
  const recorded = `${counted(responses, 'response')}, with ${counted(changes, 'change')}${notRecorded(replayed)}`;
  const lines = [`Recorded ${recorded}.${ifAny(skipped, 'had been recorded before.', ' ')}`];
  if (errors.length > 0) lines.push(`Could not read ${counted(errors.length, 'response')}: ${listed(errors, 3)}.`);
  lines.push(logLine(log), 'See "rutefly punctuality", or query observations.* with "rutefly sql".');
  return lines;
}

/** Writes the real-time state at the instant `now` as two files: SIRI-ET and GTFS-realtime. */
async function writeFeeds(folder: string, recorder: Recorder, now: number): Promise<void> {
  const window = await recorder.tracker.follow(now);
  const journeys = journeysForPlanners(window, now);
  if (journeys.length > 0)
    await writeWhole(join(folder, 'siri-et.xml'), estimatedTimetable(journeys, producerOf(window, now)));
  else {
    rmSync(join(folder, 'siri-et.xml'), { force: true });
    warn('No journey is under way or to come, so there is no SIRI-ET to write.');
  }
  await writeWhole(join(folder, 'trip-updates.pb'), tripUpdates(journeys, now));
}

/** Replays the saved or synthetic responses, and gives the time of the last. */
async function replayAll(args: WatchArguments, invocation: Invocation, recorder: Recorder): Promise<number> {
  const line = new ProgressLine();
  const options = {
    progress: (done: number, total: number) => line.show(`${figure(done)} of ${counted(total, 'response')}`),
  };
  const replaying = args.replay
    ? replayPath(args.replay, recorder, options)
    : replay(responsesOf(sampleDay().polls), recorder, options);
  const replayed = await replaying.finally(() => line.clear());
  const log = await matchSummary(invocation);
  if (args.json) printJson({ ...replayed, ...log });
  else print(...replayLines(replayed, log));
  return replayed.lastAt ?? 0;
}

/** Polls once, or until a signal comes, and gives the time at which it ended. */
async function pollAll(args: WatchArguments, settings: Settings, recorder: Recorder): Promise<number> {
  const poller = new Poller(settings, recorder);
  for (const signal of ['SIGTERM', 'SIGINT']) process.once(signal, () => poller.stop());
  const show = async (poll: PollResult): Promise<void> =>
    args.json ? write(`${JSON.stringify(poll)}\n`) : print(pollLine(poll));
  if (args.once) {
    const poll = await poller.poll();
    if (poll.outcome !== 'ok') process.exitCode = EXIT.broken;
    await Promise.all([show(poll), poller.stop()]);
  } else await poller.run(show);
  return Date.now();
}

export async function watch(args: WatchArguments): Promise<void> {
  const isReplay = args.sample || args.replay !== undefined;
  if (args.out && !isReplay && !args.once)
    throw badInput('--out needs an end: add --once, or use "rutefly serve --realtime".');
  const set = [
    ...(args.set ?? []),
    ...(args.url ? [`watch.urls=${args.url.join(' ')}`] : []),
    ...(args.header ? [`watch.headers=${args.header.join('\n')}`] : []),
  ];
  await withInvocation({ ...args, set }, async (invocation) => {
    const recorder = await openWatch(invocation, args);
    try {
      const now = await (isReplay
        ? replayAll(args, invocation, recorder)
        : pollAll(args, invocation.given.settings, recorder));
      if (args.out) await writeFeeds(args.out, recorder, now);
    } finally {
      await recorder.close();
    }
  });
}
