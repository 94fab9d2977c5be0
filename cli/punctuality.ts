// The command `rutefly punctuality`: compares what `watch` recorded with the timetable, and prints the figures as a
// table, CSV, JSON or HTML. A grouping is what the figures are split by, such as airline.
import { writeWhole } from '../base/files/whole-file.js';
import { punctuality as measure, type PunctualityOptions, type PunctualityResult } from '../index.js';
import { groupingsIn } from '../inspect/punctuality.js';
import { refuseWrongPlaces } from '../pipeline/places.js';
import {
  type Figures,
  figureColumns,
  labelOf,
  type Punctuality,
  remarks,
  titleOf,
  watchedWords,
} from '../realtime/punctuality/figures.js';
import { invoke } from './invoke.js';
import { type FilterArguments, selectionOf, type WorkspaceArguments } from './options.js';
import { outputFormat } from './output-format.js';
import { columns, printable, write } from './text/terminal.js';

interface PunctualityArguments extends WorkspaceArguments, FilterArguments {
  by?: string[];
  flight?: string[];
  threshold?: string;
  arrivals?: boolean;
  abroad?: boolean;
  format?: string;
  out?: string;
}

function asTable(punctuality: Punctuality): string {
  const shown = figureColumns(punctuality);
  const row = (label: string, figures: Figures): string[] => [label, ...shown.map(({ text }) => text(figures))];
  const { isSynthetic, kind, filters } = punctuality;
  const chosen = filters.length > 0 ? ` of ${filters.join('; ')}` : '';
  const heading = `${isSynthetic ? 'Synthetic' : 'All'} ${kind}s${chosen}`;
  const rows = [[heading, ...shown.map(({ title }) => title)], row('', punctuality.all)];
  for (const [grouping, groups] of Object.entries(punctuality.groups)) {
    rows.push([], [`By ${titleOf(grouping, punctuality)}`]);
    for (const figures of groups) rows.push(row(`  ${labelOf(grouping, figures, punctuality)}`, figures));
  }
  const note = `The share and the delays count only measured ${kind}s. "No data" counts neither as on time nor as cancelled.`;
  return `${printable([...columns(rows, `l${'r'.repeat(shown.length)}`), '', note, watchedWords(punctuality), ...remarks(punctuality)].join('\n'))}\n`;
}

export async function punctuality(args: PunctualityArguments): Promise<void> {
  const { by, threshold, arrivals, abroad, out: file } = args;
  refuseWrongPlaces(args);
  const format = outputFormat(args, ['table', 'csv', 'json', 'html']);
  const choices = { ...selectionOf(args), by, flights: args.flight, threshold, arrivals, abroad };
  const ask = (out?: PunctualityOptions['out']): Promise<PunctualityResult> =>
    invoke(args, (options) => measure({ ...options, ...choices, out }));
  if (format === 'table') {
    const found = await ask();
    const groups = Object.fromEntries(groupingsIn(by).map((grouping) => [grouping, found[grouping] ?? []]));
    const text = asTable({ ...found, groups });
    await (file ? writeWhole(file, text) : write(text));
  } else await ask(file ? { format, file } : { format, write });
}
