// The command `rutefly watch`: records real-time data, by polling its source or by replaying saved responses.
// The log is all that has been recorded. Each observation in it is matched, if it can be, to a journey of the
// timetable.
import { EXIT } from '../base/failure.js';
import { counted, figure, listed } from '../base/wording.js';
import { type PollResult, type ReplayResult, watch as record } from '../index.js';
import type { MatchSummary } from '../realtime/summary.js';
import { invoke } from './invoke.js';
import type { WorkspaceArguments } from './options.js';
import { print, printJson, write } from './text/terminal.js';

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
const notRecorded = ({ bad, unread }: Pick<ReplayResult, 'bad' | 'unread'>): string =>
  ifAny(bad, 'skipped as unreadable') + ifAny(unread, unread === 1 ? 'alert not read' : 'alerts not read');

function pollLine(poll: PollResult): string {
  const { at, outcome, responses, changes, matched, unmatched, contradictory, errors, warnings } = poll;
  const counts = `${counted(responses, 'response')}, ${counted(changes, 'change')}`;
  const matches = `${figure(matched)} matched, ${figure(unmatched)} unmatched${ifAny(contradictory, 'contradictory')}`;
  const line = `${at.slice(0, 19)}Z ${outcome}: ${counts} (${matches})${notRecorded(poll)}`;
  const problems = [...errors, ...warnings];
  return problems.length > 0 ? `${line}. ${listed(problems, 3)}` : line;
}

function logLine(log: MatchSummary): string {
  const legs = log.legs > 0 ? ` and ${counted(log.legs, 'whole leg')}` : '';
  const matched = `${figure(log.matched)} matched, to ${counted(log.journeys, 'journey')}${legs}`;
  const others =
    `${figure(log.unmatched)} unmatched` +
    ifAny(log.unassigned, 'from vehicles that are on no journey', '; ') +
    ifAny(log.contradictory, 'contradictory', '; ');
  return `The log has ${counted(log.observations, 'observation')}: ${matched}; ${others}.`;
}

function replayLines(replayed: ReplayResult): string[] {
  const { responses, skipped, changes, errors } = replayed;
  const recorded = `${counted(responses, 'response')}, with ${counted(changes, 'change')}${notRecorded(replayed)}`;
  const lines = [`Recorded ${recorded}.${ifAny(skipped, 'had been recorded before.', ' ')}`];
  if (errors.length > 0) lines.push(`Could not read ${counted(errors.length, 'response')}: ${listed(errors, 3)}.`);
  lines.push(logLine(replayed), 'See "rutefly punctuality", or query observations.* with "rutefly sql".');
  return lines;
}

/** Polls once, or until SIGTERM or SIGINT comes. */
async function pollAll(args: WatchArguments): Promise<void> {
  const { once, out } = args;
  const stopping = new AbortController();
  for (const signal of ['SIGTERM', 'SIGINT']) process.once(signal, () => stopping.abort());
  async function onPoll(poll: PollResult): Promise<void> {
    if (once && poll.outcome !== 'ok') process.exitCode = EXIT.broken;
    return args.json ? write(`${JSON.stringify(poll)}\n`) : print(pollLine(poll));
  }
  await invoke(args, (options) => record({ ...options, once, out, onPoll, signal: stopping.signal }));
}

export async function watch(args: WatchArguments): Promise<void> {
  const { replay, sample, out } = args;
  const set = [
    ...(args.set ?? []),
    ...(args.url ? [`watch.urls=${args.url.join(' ')}`] : []),
    ...(args.header ? [`watch.headers=${args.header.join('\n')}`] : []),
  ];
  if (!sample && replay === undefined) return pollAll({ ...args, set });
  const source = replay === undefined ? { sample: true as const } : { replay };
  const replayed = await invoke(args, (options) => record({ ...options, ...source, out }));
  if (args.json) printJson(replayed);
  else print(...replayLines(replayed));
}
