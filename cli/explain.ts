// The command `rutefly explain`: tells what became of a flight, trip or line of the input.
import { type Explanation, explain as explainName } from '../index.js';
import { invoke } from './invoke.js';
import type { WorkspaceArguments } from './options.js';
import { flightHistoryLines } from './text/flight-history.js';
import { dayLines, summaryLines } from './text/flight-story.js';
import { importedStoryLines } from './text/imported-story.js';
import { noteLine, print, printJson } from './text/terminal.js';

type ExplainArguments = WorkspaceArguments & { name: string[]; date?: string };

function linesOf(story: Explanation): string[] {
  if (story.kind === 'history') return flightHistoryLines(story);
  if (story.kind === 'imported') return importedStoryLines(story);
  return [
    ...(story.kind === 'day' ? dayLines(story, story.timeZone) : summaryLines(story, story.timeZone)),
    ...story.notes.flatMap((note) => ['', noteLine(note)]),
  ];
}

export async function explain(args: ExplainArguments): Promise<void> {
  const story = await invoke(args, (options) =>
    explainName({ ...options, name: args.name.join(' '), date: args.date }),
  );
  if (args.json) printJson(story);
  else print(...linesOf(story));
}
