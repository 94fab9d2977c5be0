// The result of `punctuality`, and the wording that its table and its page share.
import { wallClock } from '../../base/dates.js';
import type { RowOf } from '../../base/sql-files.js';
import { counted, figure } from '../../base/wording.js';
import { localPart } from '../../timetable/ids.js';
import { type Coverage, coverageRemarks } from './coverage.js';

type FiguresRow = RowOf<'realtime/punctuality/figures.sql'>;

/** These figures are there only if the user has given a threshold. */
type OfThreshold = 'within' | 'withinPercent';

/**
 * `planned` counts the events that were due, and is the sum of `measured`, `cancelled`, `predicted` and `noData`.
 * `upcoming` counts those that have a prediction and were not yet due. The shares and delays are of the measured.
 * `estimated` is how many of the measured have only a last prediction, and no actual time. `inferred` is how
 * many of them have a time that was worked out from a vehicle's positions.
 */
export type Figures = Omit<FiguresRow, OfThreshold> & Partial<Pick<FiguresRow, OfThreshold>>;

export const GROUPINGS = ['airline', 'airport', 'line', 'day'] as const;

export interface Punctuality extends Coverage {
  kind: 'departure' | 'arrival';
  /** As they were typed, such as "stop BOO". */
  filters: string[];
  thresholdMinutes: number;
  all: Figures;
  /** By their grouping, or by several at once, as in `airline+day`. */
  groups: Record<string, Figures[]>;
  /** Times when no poll was answered. */
  gaps: { from: string; to: string; minutes: number }[];
  /** When a source first and last answered on the days asked for, in local time, and how often. */
  watched: RowOf<'realtime/punctuality/watched_span.sql'>;
  /** The other events of those days, which were not due while a source answered. */
  unwatched: number;
  /** The rows of the log that `watch` counts as such, of any kind, as far as they pass the filters. */
  unmatched: number;
  contradictory: number;
  /** The events of flights abroad that were not counted. */
  abroad: number;
  isFromAvinor: boolean;
  isSynthetic: boolean;
}

/** The percentage within the user's threshold, or else within 15 minutes. */
export const shareOf = ({ withinPercent, within15Percent }: Figures): number | null =>
  withinPercent === undefined ? within15Percent : withinPercent;

export const minutes = (value: number | null): string => (value === null ? '–' : `${value} min`);
export const percent = (value: number | null): string => (value === null ? '–' : `${value.toFixed(1)}%`);

export interface FigureColumn {
  title: string;
  text(figures: Figures): string;
  /** Such a column is left out on a narrow screen. */
  isMinor?: true;
}

/** The columns of a table of figures, for a terminal or a page. */
export const figureColumns = ({ thresholdMinutes, all }: Punctuality): FigureColumn[] => [
  { title: 'Planned', text: ({ planned }) => figure(planned), isMinor: true },
  { title: 'Measured', text: ({ measured }) => figure(measured) },
  ...(all.estimated > 0
    ? [{ title: 'Of them estimated', text: ({ estimated }: Figures) => figure(estimated), isMinor: true as const }]
    : []),
  ...(all.inferred > 0 && all.inferred < all.measured
    ? [{ title: 'Of them inferred', text: ({ inferred }: Figures) => figure(inferred), isMinor: true as const }]
    : []),
  { title: `Within ${thresholdMinutes} min`, text: (figures) => percent(shareOf(figures)) },
  { title: 'Median', text: ({ medianMinutes }) => minutes(medianMinutes), isMinor: true },
  { title: '90th percentile', text: ({ p90Minutes }) => minutes(p90Minutes), isMinor: true },
  { title: 'Cancelled', text: ({ cancelled }) => figure(cancelled) },
  ...(all.predicted > 0
    ? [{ title: 'Predicted', text: ({ predicted }: Figures) => figure(predicted), isMinor: true as const }]
    : []),
  { title: 'No data', text: ({ noData }) => figure(noData), isMinor: true },
  ...(all.upcoming > 0
    ? [{ title: 'Upcoming', text: ({ upcoming }: Figures) => figure(upcoming), isMinor: true as const }]
    : []),
];

/**
 * A group's name.
 * Several lines can have one name, and so can stops that are not airports, so those get their ids too.
 */
export function labelOf(grouping: string, { id, name }: Figures, { isFromAvinor }: Punctuality): string {
  const parts = grouping.split('+');
  const needsId = (part?: string): boolean => part === 'line' || (part === 'airport' && !isFromAvinor);
  const ids = id.split(' ').filter((_, index) => needsId(parts[index]));
  return ids.length > 0 ? `${name} (${ids.map(localPart).join(', ')})` : name;
}

/** A grouping in words, such as "airline and day". Other data than Avinor's has operators and stops. */
export function titleOf(grouping: string, { isFromAvinor }: Punctuality): string {
  const words = isFromAvinor ? grouping : grouping.replace('airline', 'operator').replace('airport', 'stop');
  return words.replaceAll('+', ' and ');
}

/** When the source was watched, and what that leaves out. */
export function watchedWords({ watched: { from, to, timeZone, answers }, unwatched, all, kind }: Punctuality): string {
  const span = from === to ? `only at ${from}` : `from ${from} to ${to}`;
  const when = `The source was watched ${span} (${timeZone}), and gave ${counted(answers, 'answer')}.`;
  const sentences = [answers === 0 ? 'No source answered on those days.' : when];
  if (all.upcoming > 0) sentences.push(`Upcoming, with a prediction but not yet due: ${counted(all.upcoming, kind)}.`);
  if (unwatched > 0)
    sentences.push(
      `The figures leave out ${counted(unwatched, kind)} planned for times when the source was not watched.`,
    );
  return sentences.join(' ');
}

const MOST_GAPS_SHOWN = 5;

/** What a reader should know of how complete the figures are. */
export function remarks(punctuality: Punctuality): string[] {
  const { gaps, watched, unmatched, contradictory, abroad, all, kind } = punctuality;
  const local = (time: string): string => wallClock(Date.parse(time), watched.timeZone).slice(0, 16);
  const lines = gaps
    .slice(0, MOST_GAPS_SHOWN)
    .map((gap) => `No poll was answered for ${figure(gap.minutes)} min, from ${local(gap.from)} to ${local(gap.to)}.`);
  if (gaps.length > MOST_GAPS_SHOWN)
    lines.push(`There are ${figure(gaps.length - MOST_GAPS_SHOWN)} more gaps in observations.gaps.`);
  if (all.estimated > 0)
    lines.push(
      `For ${figure(all.estimated)} of the measured ${kind}s, the source gave no actual time, ` +
        'so its last prediction is used as an estimate.',
    );
  if (all.inferred > 0)
    lines.push(
      `For ${figure(all.inferred)} of the measured ${kind}s, the time is inferred from the vehicle's positions.`,
    );
  lines.push(...coverageRemarks(punctuality));
  if (abroad > 0) lines.push(`Not counted: ${counted(abroad, kind)} of flights abroad. --abroad adds them.`);
  if (unmatched > 0) lines.push(`${counted(unmatched, 'observation')} matched nothing in the timetable.`);
  if (contradictory > 0)
    lines.push(`${counted(contradictory, 'observation')} contradicted the timetable or the journey's other times.`);
  return lines;
}
