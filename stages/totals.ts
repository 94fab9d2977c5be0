// The totals of a run, from its stages' records. The summary in the terminal and the report's page both show them.
import { counted, figure, listed } from '../base/wording.js';
import { formatNamed } from '../formats/formats.js';
import type { MergeFacts } from '../formats/merged/account/account.js';
import { factsOf, type StageRecords } from '../pipeline/stage.js';
import type { Total } from '../validation/report/overview.js';
import { chains } from './chains/stage.js';
import { explanationOf as whyLeftOut } from './import/reasons.js';
import { type ImportFacts, importFacts } from './import/stage.js';
import { journeys } from './journeys/stage.js';
import { explanationOf as whyDropped } from './legs/reasons.js';
import { type LegsFacts, legs } from './legs/stage.js';
import { type LoadFacts, load } from './load/stage.js';
import { patterns } from './patterns/stage.js';

/** A figure is absent if its stage is not current. */
export interface RunFigures extends Partial<LoadFacts & LegsFacts & ImportFacts> {
  rows?: number;
  legs?: number;
  /** How many dated flights have more than one leg. */
  multiLeg?: number;
  journeys?: number;
}

export const figuresIn = (records: StageRecords): RunFigures => ({
  ...factsOf(load, records),
  rows: records.load?.rowsOut,
  ...factsOf(legs, records),
  legs: records.legs?.rowsOut,
  multiLeg: factsOf(chains, records)?.multiLeg,
  lines: factsOf(patterns, records)?.lines,
  journeys: (records.journeys ?? records.import)?.rowsOut,
  ...factsOf(journeys, records),
  ...importFacts(records),
});

/** What was read, as in "synthetic, scheduled feed, 3 files; passed over notes.txt". */
function sourceOf({ isSynthetic, feed, format, files = 0, inputs, passedOver = [] }: RunFigures): string {
  const kind = feed ? `${feed} feed` : formatNamed(format).title;
  const read = `${isSynthetic ? 'synthetic, ' : ''}${kind}, ${counted(files, inputs ? 'input' : 'file')}`;
  return passedOver.length > 0 ? `${read}; passed over ${listed(passedOver, 3)}` : read;
}

/** A total of what was not published, with a part for each reason. */
function byReason(label: string, counts: Record<string, number>, why: (reason: string) => string | undefined): Total {
  const parts = Object.entries(counts).map(([reason, value]) => ({ label: reason, value, remark: why(reason) }));
  return { label, value: parts.reduce((total, { value }) => total + value, 0), parts };
}

/** How many of an input's dated journeys a merge has left out because an earlier input has them. */
function droppedOf(input: string, merge?: MergeFacts): number {
  const own = merge?.dropsDuplicates ? merge.duplicates.filter((duplicates) => duplicates.input === input) : [];
  return own.reduce((total, { datedJourneys }) => total + datedJourneys, 0);
}

/** The dates of each input of a merge, and those that all of them have. */
function datesOfInputs({ inputs, overlap, duplicates, dropsDuplicates }: MergeFacts): Total[] {
  const reduced = dropsDuplicates ? duplicates.map(({ input }) => input) : [];
  const caveatOf = (name: string): string => (reduced.includes(name) ? ', before its duplicates were dropped' : '');
  return [...inputs, { name: 'in common', ...overlap }].map(({ name, dates, firstDate, lastDate }) => ({
    label: name,
    value: dates,
    remark: dates > 0 ? `${firstDate} to ${lastDate}${caveatOf(name)}` : '',
  }));
}

export function totalsOf(figures: RunFigures): Total[] {
  const { dropped, leftOut = {}, extraLegs, multiLeg, inputs = [], merge } = figures;
  const totals: (Partial<Total> | undefined)[] = [
    { label: 'Rows read', value: figures.rows, remark: sourceOf(figures) },
    dropped && byReason('Dropped', dropped, whyDropped),
    Object.keys(leftOut).length > 0 ? byReason('Journeys left out', leftOut, whyLeftOut) : undefined,
    {
      label: 'Legs',
      value: figures.legs,
      remark: extraLegs === undefined ? '' : `${figure(extraLegs)} from extraFlights`,
    },
    {
      label: 'Dated journeys',
      value: figures.datedJourneys,
      remark: multiLeg ? `${figure(multiLeg)} with several legs` : '',
      parts: inputs.flatMap(({ name, format, datedJourneys: value }) =>
        value === undefined
          ? []
          : { label: name, value: value - droppedOf(name, merge), remark: formatNamed(format).title },
      ),
    },
    { label: 'Journeys', value: figures.journeys, remark: figures.codespace && `codespace ${figures.codespace}` },
    { label: 'Lines', value: figures.lines },
    {
      label: 'Dates',
      value: figures.dates,
      remark: `${figures.firstDate} to ${figures.lastDate}`,
      parts: merge && datesOfInputs(merge),
    },
  ];
  return totals.filter((total): total is Total => total?.value !== undefined);
}
