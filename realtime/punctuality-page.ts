import { dayChart } from '../base/html/day-chart.js';
import { html, type Markup } from '../base/html/markup.js';
import { AVINOR_CREDIT, meter, page, table } from '../base/html/page.js';
import { counted, figure } from '../base/wording.js';
import { localPart } from '../timetable/ids.js';

/** `planned` is the sum of `measured`, `cancelled` and `noData`. The share and the delays are of those measured. */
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
}

export const GROUPINGS = ['airline', 'line', 'airport', 'day'] as const;
export type Grouping = (typeof GROUPINGS)[number];

export interface Punctuality extends Record<Grouping, Figures[]> {
  kind: 'departure' | 'arrival';
  all: Figures;
  /** Times when no poll was answered. */
  gaps: { from: string; to: string; minutes: number }[];
  /** Observations of this kind that fit nothing in the plan. */
  unmatched: number;
  /** Of those with no data, how many had an estimate. */
  estimated: number;
  isFromAvinor: boolean;
  isSynthetic: boolean;
}

const minutes = (value: number | null): string => (value === null ? '–' : `${value} min`);
const percent = (value: number | null): string => (value === null ? '–' : `${value.toFixed(1)}%`);

/** The columns of a table of figures, for a terminal or a page. */
export const FIGURE_COLUMNS: { title: string; text(figures: Figures): string; isMinor?: true }[] = [
  { title: 'Planned', text: ({ planned }) => figure(planned) },
  { title: 'Measured', text: ({ measured }) => figure(measured), isMinor: true },
  { title: 'Within 15 min', text: ({ within15Percent }) => percent(within15Percent) },
  { title: 'Median', text: ({ medianMinutes }) => minutes(medianMinutes), isMinor: true },
  { title: '90th percentile', text: ({ p90Minutes }) => minutes(p90Minutes), isMinor: true },
  { title: 'Cancelled', text: ({ cancelled }) => figure(cancelled) },
  { title: 'No data', text: ({ noData }) => figure(noData) },
];

/** Airlines fly the same pair of airports, so a line needs its id too. */
export const labelOf = (grouping: Grouping, { id, name }: Figures): string =>
  grouping === 'line' ? `${name} (${localPart(id)})` : name;

export const titleOf = (grouping: Grouping, { isFromAvinor }: Punctuality): string =>
  isFromAvinor ? grouping : ({ airline: 'operator', airport: 'stop' }[grouping as string] ?? grouping);

export const remarks = ({ gaps, unmatched, estimated, isFromAvinor }: Punctuality): string[] => [
  ...gaps
    .slice(0, 5)
    .map(({ from, to, minutes: length }) => `No poll was answered for ${figure(length)} min, from ${from} to ${to}.`),
  ...(gaps.length > 5 ? [`There are ${figure(gaps.length - 5)} more gaps in observations.gaps.`] : []),
  ...(unmatched > 0
    ? [
        `${counted(unmatched, 'observation')} fit nothing in the timetable${isFromAvinor ? ', such as those of flights abroad' : ''}.`,
      ]
    : []),
  ...(estimated > 0
    ? [`Of those with no data, ${figure(estimated)} had an estimate or a delay, but no actual time.`]
    : []),
];

function section(grouping: Grouping, punctuality: Punctuality): Markup {
  const columns = FIGURE_COLUMNS.map(({ title, text, isMinor }) => ({
    title,
    cell: text,
    classes: isMinor ? 'number wide' : 'number',
  }));
  const bar = {
    title: '',
    cell: ({ within15Percent }: Figures) => within15Percent !== null && meter(within15Percent / 100),
    classes: 'wide',
  };
  const name = { title: '', cell: (figures: Figures) => labelOf(grouping, figures) };
  return html`<section><h2>By ${titleOf(grouping, punctuality)}</h2>${table(punctuality[grouping], [name, ...columns.slice(0, 3), bar, ...columns.slice(3)])}</section>`;
}

export function punctualityHtml(punctuality: Punctuality, groupings: readonly Grouping[]): string {
  const { all, day, kind, isSynthetic, isFromAvinor } = punctuality;
  const chart = (title: string, field: 'within15Percent' | 'cancelled', unit = ''): Markup => {
    const days = day.map((figures) => ({
      date: figures.id,
      value: figures[field] ?? 0,
      label: figures[field] === null ? 'no data' : `${figures[field]}${unit}`,
    }));
    return html`<section><h2>${title}</h2>${dayChart(title, days, unit)}</section>`;
  };
  const span = [...new Set([day[0]?.id, day.at(-1)?.id])].join(' to ');
  return page(
    `Punctuality, ${span}`,
    html`<header>
<h1>${all.measured > 0 ? `${percent(all.within15Percent)} within 15 minutes` : 'No data'}</h1>
<p>Of ${counted(all.planned, `planned ${kind}`)} (${span}${isSynthetic && ', synthetic data'}), <b>${figure(all.measured)}</b> were measured and <b>${figure(all.cancelled)}</b> cancelled.
The median delay was ${minutes(all.medianMinutes)}, and the 90th percentile ${minutes(all.p90Minutes)}.</p>
<p class="soft">For ${figure(all.noData)} no actual time was received. They count neither as on time nor as cancelled.</p>
${remarks(punctuality).map((remark) => html`<p class="note">${remark}</p>`)}
</header>
<div class="beside">${chart('Within 15 minutes, by day', 'within15Percent', '%')}${chart('Cancelled, by day', 'cancelled')}</div>
${groupings.map((grouping) => section(grouping, punctuality))}
<footer>Made by rutefly.${isFromAvinor && !isSynthetic && html` ${AVINOR_CREDIT}.`}</footer>`,
  );
}
