// The `punctuality` command: compares what `watch` recorded with the timetable, and gives the figures or writes them
// out. A grouping is what the figures are split by, such as airline.
import { spreadsheetLines } from '../base/csv/write.js';
import { badInput } from '../base/failure.js';
import { writeWhole } from '../base/files/whole-file.js';
import { asStage } from '../base/progress.js';
import type { Invocation } from '../pipeline/invocation.js';
import { refuseWrongPlaces } from '../pipeline/places.js';
import { type Figures, GROUPINGS, type Punctuality } from '../realtime/punctuality/figures.js';
import { measurePunctuality } from '../realtime/punctuality/measure.js';
import { punctualityHtml } from '../realtime/punctuality/page.js';
import { duration } from '../settings/kinds.js';
import { type GivenOutput, outputOf } from './output.js';
import { filterOf, type Selection } from './selection.js';

const FORMATS = ['csv', 'json', 'html'] as const;

export interface PunctualityChoices extends Selection {
  /** `airline`, `airport`, `line` or `day`, or several crossed, as `airline+day`. Without it, each of the four. */
  by?: string[];
  flights?: string[];
  /** The delay that still counts as on time, such as `3min`. A bare number is minutes. Without it, 15. */
  threshold?: string | number;
  /** Measures arrivals, and not departures. */
  arrivals?: boolean;
  /** Counts flights abroad too. */
  abroad?: boolean;
  /** Also writes the figures to a file, or as text to a function that is awaited. */
  out?: GivenOutput<(typeof FORMATS)[number]>;
}

type Grouping = (typeof GROUPINGS)[number] | `${(typeof GROUPINGS)[number]}+${string}`;

/** The figures of each grouping that was asked for are under its name, as in `airline` or `airline+day`. */
export type PunctualityResult = Omit<Punctuality, 'groups'> & { [Name in Grouping]?: Figures[] };

const resultOf = ({ kind, all, groups, ...rest }: Punctuality): PunctualityResult => ({
  kind,
  all,
  ...groups,
  ...rest,
});

function asCsv({ all, groups }: Punctuality): string {
  const rows = Object.entries({ all: [all], ...groups }).flatMap(([by, some]) =>
    some.map((figures) => ({ by, ...figures })),
  );
  return spreadsheetLines([Object.keys(rows[0] ?? {}), ...rows.map(Object.values)]);
}

const asJson = (found: Punctuality): string => `${JSON.stringify(resultOf(found), null, 2)}\n`;

const RENDERERS = { csv: asCsv, json: asJson, html: punctualityHtml };

/** The groupings that `by` names, such as "airline+day". An operator is an airline there, and a stop an airport. */
export function groupingsIn(by: readonly string[] = GROUPINGS): Grouping[] {
  const groupings = by.flatMap((names) =>
    names.toLowerCase().replaceAll(' ', '').replaceAll('operator', 'airline').replaceAll('stop', 'airport').split(','),
  );
  const unknown = groupings
    .flatMap((grouping) => grouping.split('+'))
    .find((name) => !GROUPINGS.some((known) => known === name));
  if (unknown !== undefined)
    throw badInput(`--by takes airline or operator, airport or stop, line and day, not "${unknown}".`);
  return [...new Set(groupings as Grouping[])];
}

const THRESHOLD = duration('0s', '24h');

/** A bare number is minutes. */
function thresholdIn(text: string): number {
  const threshold = THRESHOLD.parse(text.trim().replace(/^[\d.,]+$/, '$&min'));
  if (threshold === undefined) throw badInput(`--threshold must be minutes, or ${THRESHOLD.expects}, not "${text}".`);
  return threshold;
}

export async function punctuality(invocation: Invocation, choices: PunctualityChoices): Promise<PunctualityResult> {
  const { threshold } = choices;
  const out = choices.out === undefined ? undefined : outputOf(choices.out, FORMATS);
  if (out && 'file' in out) refuseWrongPlaces({ work: invocation.workspace.folder, out: out.file });
  const groupings = groupingsIn(choices.by);
  const found = await asStage(invocation.observer, 'measure', () =>
    measurePunctuality(invocation, {
      ...filterOf(choices),
      kind: choices.arrivals ? 'arrival' : 'departure',
      // The page always has a chart of the days.
      groupings: out?.format === 'html' ? [...groupings, 'day'] : groupings,
      flights: choices.flights,
      threshold: threshold === undefined ? undefined : thresholdIn(String(threshold)),
      hasAbroad: choices.abroad,
    }),
  );
  if (out) {
    const text = RENDERERS[out.format](found, groupings);
    await ('file' in out ? writeWhole(out.file, text) : out.write(text));
  }
  return resultOf(found);
}
