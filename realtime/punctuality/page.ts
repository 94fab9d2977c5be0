// The figures of punctuality as one HTML page: a headline, two charts by day, and a table for each grouping.
import { dayChart } from '../../base/html/day-chart.js';
import { html, type Markup } from '../../base/html/markup.js';
import { meter, page, table } from '../../base/html/page.js';
import { counted, figure } from '../../base/wording.js';
import { AVINOR_CREDIT } from '../../formats/avinor/credit.js';
import { unseenSection } from './coverage.js';
import {
  type Figures,
  figureColumns,
  labelOf,
  minutes,
  type Punctuality,
  percent,
  remarks,
  shareOf,
  titleOf,
} from './figures.js';

/** A longer table starts with this many rows, and has the rest folded. */
const OPEN_ROWS = 25;

/**
 * Of the events whose fate is known, the share that were late or cancelled.
 * A group with none gets -1, to come last.
 */
function badness(figures: Figures): number {
  const { measured, cancelled, within = figures.within15 } = figures;
  return measured + cancelled === 0 ? -1 : 1 - within / (measured + cancelled);
}

function section(grouping: string, punctuality: Punctuality): Markup {
  const columns = figureColumns(punctuality).flatMap(({ title, text, isMinor }) => {
    const bar = {
      title: '',
      cell: (figures: Figures) => shareOf(figures) !== null && meter((shareOf(figures) ?? 0) / 100),
      classes: 'wide',
    };
    return [
      { title, cell: text, classes: isMinor ? 'number wide' : 'number figure' },
      ...(title.startsWith('Within') ? [bar] : []),
    ];
  });
  const all = punctuality.groups[grouping] ?? [];
  const isRanked = grouping !== 'day';
  const rows = isRanked ? all.toSorted((a, b) => badness(b) - badness(a) || b.planned - a.planned) : all;
  const shown = (some: Figures[]): Markup =>
    table(some, [
      { title: '', cell: (figures) => labelOf(grouping, figures, punctuality), classes: 'name' },
      ...columns,
    ]);
  const rest = isRanked && rows.length > 2 * OPEN_ROWS ? rows.splice(OPEN_ROWS) : [];
  const folded = html`<details class="plain"><summary>${figure(rest.length)} more</summary>${shown(rest)}</details>`;
  return html`<section id="by-${grouping}"><h2>By ${titleOf(grouping, punctuality)}</h2>
${isRanked && html`<p class="soft">Those with the largest share late or cancelled come first.</p>`}${shown(rows)}
${rest.length > 0 && folded}</section>`;
}

function chart(title: string, days: Figures[], valueIn: (figures: Figures) => number | null, unit = ''): Markup {
  const values = days.map((figures) => {
    const value = valueIn(figures);
    return { date: figures.id, value, label: value === null ? 'no data' : `${value}${unit}` };
  });
  return html`<section><h2>${title}</h2>${dayChart(title, values, unit)}</section>`;
}

/** A day of which nothing is known has no count, rather than one of 0. */
const cancelledIn = ({ measured, cancelled }: Figures): number | null => (measured + cancelled > 0 ? cancelled : null);

function headline({ all, thresholdMinutes }: Punctuality): string {
  if (all.measured === 0) return 'No data';
  const share = `${percent(shareOf(all))} within ${thresholdMinutes} minutes`;
  if (all.inferred === all.measured) return `${share}, inferred from positions`;
  if (all.estimated === 0) return all.inferred > 0 ? `${share}, partly inferred` : share;
  return `${share}, ${all.estimated < all.measured ? 'partly estimated' : 'estimated'}`;
}

function header(punctuality: Punctuality, groupings: readonly string[], span: string): Markup {
  const { all, kind, isSynthetic, filters } = punctuality;
  const planned = html`${counted(all.planned, `planned ${kind}`)} (${span}${isSynthetic && ', synthetic data'})`;
  const median = minutes(all.medianMinutes);
  const delays = `The median delay was ${median}, and the 90th percentile ${minutes(all.p90Minutes)}.`;
  const links = groupings.map((grouping) => html`<a href="#by-${grouping}">By ${titleOf(grouping, punctuality)}</a>`);
  return html`<header>
${filters.length > 0 && html`<p><b>Only ${filters.join('; ')}</b></p>`}
<h1>${headline(punctuality)}</h1>
<p>Of ${planned}, <b>${figure(all.measured)}</b> were measured and <b>${figure(all.cancelled)}</b> cancelled.
${all.measured > 0 && delays}</p>
<p class="soft">For ${figure(all.noData)} no time was received. They count neither as on time nor as cancelled.</p>
${remarks(punctuality).map((remark) => html`<p class="note">${remark}</p>`)}
<nav class="legend">${links}</nav>
</header>`;
}

/** The figures must have the grouping `day` for the charts, whether or not it is among the `groupings` to show. */
export function punctualityHtml(punctuality: Punctuality, groupings: readonly string[]): string {
  const { isSynthetic, isFromAvinor, thresholdMinutes } = punctuality;
  const days = punctuality.groups.day ?? [];
  const span = [...new Set([days[0]?.id, days.at(-1)?.id])].join(' to ');
  const charts = [
    chart(`Within ${thresholdMinutes} minutes, by day`, days, shareOf, '%'),
    chart('Cancelled, by day', days, cancelledIn),
  ];
  return page(
    ['Punctuality', ...punctuality.filters, span].join(', '),
    html`${header(punctuality, groupings, span)}
<div class="beside">${charts}</div>
${groupings.map((grouping) => section(grouping, punctuality))}
${unseenSection(punctuality)}
<footer>Made by rutefly.${isFromAvinor && !isSynthetic && html` ${AVINOR_CREDIT}.`}</footer>`,
  );
}
