import { spreadsheetLines } from '../base/csv/write.js';
import { writeWhole } from '../base/files/whole-file.js';
import { Workspace } from '../pipeline/workspace.js';
import { measurePunctuality } from '../realtime/punctuality.js';
import {
  FIGURE_COLUMNS,
  type Figures,
  GROUPINGS,
  type Grouping,
  labelOf,
  type Punctuality,
  punctualityHtml,
  remarks,
  titleOf,
} from '../realtime/punctuality-page.js';
import { parseDateRange } from './dates.js';
import type { WorkspaceArguments } from './options.js';
import { outputFormat } from './output-format.js';
import { settingsOf } from './settings.js';
import { columns, printable } from './text/terminal.js';

interface PunctualityArguments extends WorkspaceArguments {
  by?: string;
  dates?: string;
  arrivals?: boolean;
  format?: string;
  out?: string;
}

type Render = (punctuality: Punctuality, groupings: readonly Grouping[]) => string;

const asTable: Render = (punctuality, groupings) => {
  const row = (label: string, figures: Figures): string[] => [
    label,
    ...FIGURE_COLUMNS.map(({ text }) => text(figures)),
  ];
  const rows = [
    [
      `${punctuality.isSynthetic ? 'Synthetic ' : 'All '}${punctuality.kind}s`,
      ...FIGURE_COLUMNS.map(({ title }) => title),
    ],
    row('', punctuality.all),
    ...groupings.flatMap((grouping) => [
      [],
      [`By ${titleOf(grouping, punctuality)}`],
      ...punctuality[grouping].map((figures) => row(`  ${labelOf(grouping, figures)}`, figures)),
    ]),
  ];
  const note = 'The share and the delays are of those measured. "No data" counts neither as on time nor as cancelled.';
  return `${printable([...columns(rows, 'lrrrrrrr'), '', note, ...remarks(punctuality)].join('\n'))}\n`;
};

const asCsv: Render = (punctuality, groupings) => {
  const rows = [
    { by: 'all', ...punctuality.all },
    ...groupings.flatMap((by) => punctuality[by].map((figures) => ({ by, ...figures }))),
  ];
  return spreadsheetLines([Object.keys(rows[0] ?? {}), ...rows.map(Object.values)]);
};

const asJson: Render = (punctuality, groupings) => {
  const unasked = Object.fromEntries(
    GROUPINGS.filter((grouping) => !groupings.includes(grouping)).map((grouping) => [grouping, undefined]),
  );
  return `${JSON.stringify({ ...punctuality, ...unasked }, null, 2)}\n`;
};

const RENDERERS = { table: asTable, csv: asCsv, json: asJson, html: punctualityHtml };

export async function punctuality(args: PunctualityArguments): Promise<void> {
  await settingsOf(args);
  const render = RENDERERS[outputFormat(args, ['table', 'csv', 'json', 'html'])];
  const by = args.by?.replace('operator', 'airline').replace('stop', 'airport');
  const found = await measurePunctuality(new Workspace(args.work), {
    kind: args.arrivals ? 'arrival' : 'departure',
    ...parseDateRange(args.dates),
  });
  const text = render(
    found,
    GROUPINGS.filter((grouping) => !by || grouping === by),
  );
  if (args.out) await writeWhole(args.out, text);
  else process.stdout.write(text);
}
