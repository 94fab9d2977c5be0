import { badInput } from '../base/failure.js';
import { counted, figure } from '../base/wording.js';
import { type ExportRequest, writeExport } from '../inspect/export.js';
import { Workspace } from '../pipeline/workspace.js';
import { parseDateRange } from './dates.js';
import type { WorkspaceArguments } from './options.js';
import { settingsOf } from './settings.js';
import { print, printJson } from './text/terminal.js';

interface ExportArguments extends WorkspaceArguments {
  format: string;
  out: string;
  withStops?: boolean;
  line?: string[];
  operator?: string[];
  stop?: string[];
  dates?: string;
}

export async function exportTimetable(args: ExportArguments): Promise<void> {
  if (/\.(xml|txt)$/i.test(args.out))
    throw badInput(`An export is a zip, so ${args.out} would mislead. End the name in .zip.`);
  const { settings } = await settingsOf(args);
  const filter = { lines: args.line, operators: args.operator, stops: args.stop, ...parseDateRange(args.dates) };
  const format = args.format as ExportRequest['format'];
  const exported = await writeExport({
    workspace: new Workspace(args.work),
    settings,
    format,
    out: args.out,
    filter,
    withStops: args.withStops,
  });
  if (args.json) return printJson({ out: args.out, format, ...exported });

  const { lines, journeys, datedJourneys, stops, firstDate, lastDate, simplified } = exported;
  print(
    `${args.out}: ${counted(lines, 'line')}, ${counted(stops, 'stop')}, ${counted(journeys, 'journey')} (${figure(datedJourneys)} dated), ${firstDate} to ${lastDate}.`,
  );
  if (simplified > 0)
    print(
      `Not carried over: the own mode or operator of ${counted(simplified, 'journey')}. In GTFS they have their line's.`,
    );
}
