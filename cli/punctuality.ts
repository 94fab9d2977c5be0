// The command `rutefly punctuality`: compares what `watch` recorded with the timetable, and prints the figures as a
// table, CSV, JSON or HTML. A grouping is what the figures are split by, such as airline.
import { spreadsheetLines } from '../base/csv/write.js';
import { badInput } from '../base/failure.js';
import { writeWhole } from '../base/files/whole-file.js';
import { filterOf } from '../inspect/selection.js';
import {
  type Figures,
  figureColumns,
  GROUPINGS,
  labelOf,
  type Punctuality,
  remarks,
  titleOf,
} from '../realtime/punctuality/figures.js';
import { measurePunctuality } from '../realtime/punctuality/measure.js';
import { punctualityHtml } from '../realtime/punctuality/page.js';
import { duration } from '../settings/kinds.js';
import { withInvocation } from './invoke.js';
import { type FilterArguments, selectionOf, type WorkspaceArguments } from './options.js';
import { outputFormat } from './output-format.js';
import { columns, printable } from './text/terminal.js';

interface PunctualityArguments extends WorkspaceArguments, FilterArguments {
  by?: string[];
  flight?: string[];
  threshold?: string;
  arrivals?: boolean;
  abroad?: boolean;
  format?: string;
  out?: string;
}

type Render = (punctuality: Punctuality, groupings: readonly string[]) => string;

const asTable: Render = (punctuality) => {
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
  const note = 'The share and the delays are of those measured. "No data" counts neither as on time nor as cancelled.';
  return `${printable([...columns(rows, 'lrrrrrrrr'), '', note, ...remarks(punctuality)].join('\n'))}\n`;
};

const asCsv: Render = ({ all, groups }) => {
  const rows = Object.entries({ all: [all], ...groups }).flatMap(([by, some]) =>
    some.map((figures) => ({ by, ...figures })),
  );
  return spreadsheetLines([Object.keys(rows[0] ?? {}), ...rows.map(Object.values)]);
};

const asJson: Render = ({ kind, all, groups, ...rest }) =>
  `${JSON.stringify({ kind, all, ...groups, ...rest }, null, 2)}\n`;

const RENDERERS = { table: asTable, csv: asCsv, json: asJson, html: punctualityHtml };

/** The groupings that `--by` names, such as "airline+day". An operator is an airline there, and a stop an airport. */
function groupingsIn(by: readonly string[]): string[] {
  const groupings = by.flatMap((names) =>
    names.toLowerCase().replaceAll(' ', '').replaceAll('operator', 'airline').replaceAll('stop', 'airport').split(','),
  );
  const unknown = groupings
    .flatMap((grouping) => grouping.split('+'))
    .find((name) => !GROUPINGS.some((known) => known === name));
  if (unknown !== undefined)
    throw badInput(`--by takes airline or operator, airport or stop, line and day, not "${unknown}".`);
  return [...new Set(groupings)];
}

const THRESHOLD = duration('0s', '24h');

/** A bare number is minutes. */
function thresholdIn(text: string): number {
  const threshold = THRESHOLD.parse(text.trim().replace(/^[\d.,]+$/, '$&min'));
  if (threshold === undefined) throw badInput(`--threshold must be minutes, or ${THRESHOLD.expects}, not "${text}".`);
  return threshold;
}

export async function punctuality(args: PunctualityArguments): Promise<void> {
  const format = outputFormat(args, ['table', 'csv', 'json', 'html']);
  const groupings = groupingsIn(args.by ?? GROUPINGS);
  const found = await withInvocation(args, (invocation) =>
    measurePunctuality(invocation, {
      ...filterOf(selectionOf(args)),
      kind: args.arrivals ? 'arrival' : 'departure',
      groupings: format === 'html' ? [...groupings, 'day'] : groupings,
      flights: args.flight,
      threshold: args.threshold === undefined ? undefined : thresholdIn(args.threshold),
      hasAbroad: args.abroad,
    }),
  );
  const text = RENDERERS[format](found, groupings);
  if (args.out) await writeWhole(args.out, text);
  else process.stdout.write(text);
}
