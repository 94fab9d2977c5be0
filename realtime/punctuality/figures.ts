import { counted, figure } from '../../base/wording.js';
import { localPart } from '../../timetable/ids.js';

/** `planned` is the sum of `measured`, `cancelled` and `noData`. The shares and the delays are of those measured. */
export interface Figures {
  id: string;
  name: string;
  planned: number;
  measured: number;
  within15: number;
  within15Percent: number | null;
  medianMinutes: number | null;
  p90Minutes: number | null;
  cancelled: number;
  noData: number;
  /** Of those measured, how many by their last prediction. */
  estimated: number;
  /** With a threshold of one's own. */
  within?: number;
  withinPercent?: number | null;
}

export const GROUPINGS = ['airline', 'airport', 'line', 'day'] as const;

export interface Punctuality {
  kind: 'departure' | 'arrival';
  /** As they were typed, such as "stop BOO". */
  filters: string[];
  thresholdMinutes: number;
  all: Figures;
  /** By their grouping, or by several at once, as in `airline+day`. */
  groups: Record<string, Figures[]>;
  /** Times when no poll was answered. */
  gaps: { from: string; to: string; minutes: number }[];
  /** Observations of this kind that fit nothing. */
  unmatched: number;
  /** The events of flights abroad that were not counted. */
  abroad: number;
  isFromAvinor: boolean;
  isSynthetic: boolean;
}

export const shareOf = ({ withinPercent, within15Percent }: Figures): number | null =>
  withinPercent === undefined ? within15Percent : withinPercent;

export const minutes = (value: number | null): string => (value === null ? '–' : `${value} min`);
export const percent = (value: number | null): string => (value === null ? '–' : `${value.toFixed(1)}%`);

export interface FigureColumn {
  title: string;
  text(figures: Figures): string;
  isMinor?: true;
}

/** The columns of a table of figures, for a terminal or a page. */
export const figureColumns = ({ thresholdMinutes, all }: Punctuality): FigureColumn[] => [
  { title: 'Planned', text: ({ planned }) => figure(planned), isMinor: true },
  { title: 'Measured', text: ({ measured }) => figure(measured) },
  ...(all.estimated > 0
    ? [{ title: 'Of them estimated', text: ({ estimated }: Figures) => figure(estimated), isMinor: true as const }]
    : []),
  { title: `Within ${thresholdMinutes} min`, text: (figures) => percent(shareOf(figures)) },
  { title: 'Median', text: ({ medianMinutes }) => minutes(medianMinutes), isMinor: true },
  { title: '90th percentile', text: ({ p90Minutes }) => minutes(p90Minutes), isMinor: true },
  { title: 'Cancelled', text: ({ cancelled }) => figure(cancelled) },
  { title: 'No data', text: ({ noData }) => figure(noData), isMinor: true },
];

/** Airlines fly the same pair of airports, and stops share names, so those need their ids too. */
export function labelOf(grouping: string, { id, name }: Figures, { isFromAvinor }: Punctuality): string {
  const [ids, parts] = [id.split(' '), grouping.split('+')];
  const own = ids.filter((_, at) => parts[at] === 'line' || (parts[at] === 'airport' && !isFromAvinor)).map(localPart);
  return own.length > 0 ? `${name} (${own.join(', ')})` : name;
}

export const titleOf = (grouping: string, { isFromAvinor }: Punctuality): string =>
  (isFromAvinor ? grouping : grouping.replace('airline', 'operator').replace('airport', 'stop')).replaceAll(
    '+',
    ' and ',
  );

export const remarks = ({ gaps, unmatched, abroad, all, kind }: Punctuality): string[] => [
  ...gaps
    .slice(0, 5)
    .map(({ from, to, minutes: length }) => `No poll was answered for ${figure(length)} min, from ${from} to ${to}.`),
  ...(gaps.length > 5 ? [`There are ${figure(gaps.length - 5)} more gaps in observations.gaps.`] : []),
  ...(all.estimated > 0
    ? [
        `For ${figure(all.estimated)} of those measured the source gave no actual time, so they are estimated from its last prediction.`,
      ]
    : []),
  ...(abroad > 0 ? [`Not counted: ${counted(abroad, kind)} of flights abroad. --abroad adds them.`] : []),
  ...(unmatched > 0 ? [`${counted(unmatched, 'observation')} fit nothing in the timetable.`] : []),
];
