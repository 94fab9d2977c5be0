import { counted, figure } from '../base/wording.js';
import { type ExportOptions, exportTimetable as writeExport } from '../index.js';
import { calling } from './calling.js';
import { type FilterArguments, selectionOf, type WorkspaceArguments } from './options.js';
import { notCarriedLines } from './text/not-carried.js';
import { print, printJson } from './text/terminal.js';

type ExportArguments = WorkspaceArguments & FilterArguments & { format: string; out: string; withStops?: boolean };

export async function exportTimetable(args: ExportArguments): Promise<void> {
  const choices = { format: args.format as ExportOptions['format'], out: args.out, withStops: args.withStops };
  const exported = await calling(args, (options) => writeExport({ ...options, ...choices, ...selectionOf(args) }));
  if (args.json) return printJson(exported);

  const { lines, journeys, datedJourneys, stops, firstDate, lastDate, notCarried } = exported;
  print(
    `${args.out}: ${counted(lines, 'line')}, ${counted(stops, 'stop')}, ${counted(journeys, 'journey')} (${figure(datedJourneys)} dated), ${firstDate} to ${lastDate}.`,
  );
  for (const line of notCarriedLines(notCarried)) print(line);
}
