import { dayChart } from '../../base/html/day-chart.js';
import { html, type Markup } from '../../base/html/markup.js';
import { meter, page, table } from '../../base/html/page.js';
import { counted, figure } from '../../base/wording.js';
import { AVINOR_CREDIT } from '../../formats/avinor/credit.js';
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

/** The share of all that is known to have been late or cancelled. Those of which nothing is known come last. */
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
  return html`<section id="by-${grouping}"><h2>By ${titleOf(grouping, punctuality)}</h2>
${isRanked && html`<p class="soft">Those with the largest share late or cancelled come first.</p>`}${shown(rows)}
${rest.length > 0 && html`<details class="plain"><summary>${figure(rest.length)} more</summary>${shown(rest)}</details>`}</section>`;
}

/** The figures must have the days, whatever groupings are shown. */
export function punctualityHtml(punctuality: Punctuality, groupings: readonly string[]): string {
  const { all, kind, isSynthetic, isFromAvinor, thresholdMinutes } = punctuality;
  const days = punctuality.groups.day ?? [];
  const chart = (title: string, valueIn: (figures: Figures) => number | null, unit = ''): Markup => {
    const values = days.map((figures) => [figures.id, valueIn(figures)] as const);
    return html`<section><h2>${title}</h2>${dayChart(
      title,
      values.map(([date, value]) => ({ date, value, label: value === null ? 'no data' : `${value}${unit}` })),
      unit,
    )}</section>`;
  };
  const span = [...new Set([days[0]?.id, days.at(-1)?.id])].join(' to ');
  const within = `within ${thresholdMinutes} minutes`;
  return page(
    ['Punctuality', ...punctuality.filters, span].join(', '),
    html`<header>
${punctuality.filters.length > 0 && html`<p><b>Only ${punctuality.filters.join('; ')}</b></p>`}
<h1>${all.measured > 0 ? `${percent(shareOf(all))} ${within}${all.estimated > 0 ? `, ${all.estimated < all.measured ? 'partly ' : ''}estimated` : ''}` : 'No data'}</h1>
<p>Of ${counted(all.planned, `planned ${kind}`)} (${span}${isSynthetic && ', synthetic data'}), <b>${figure(all.measured)}</b> were measured and <b>${figure(all.cancelled)}</b> cancelled.
${all.measured > 0 && `The median delay was ${minutes(all.medianMinutes)}, and the 90th percentile ${minutes(all.p90Minutes)}.`}</p>
<p class="soft">For ${figure(all.noData)} no time was received. They count neither as on time nor as cancelled.</p>
${remarks(punctuality).map((remark) => html`<p class="note">${remark}</p>`)}
<nav class="legend">${groupings.map((grouping) => html`<a href="#by-${grouping}">By ${titleOf(grouping, punctuality)}</a>`)}</nav>
</header>
<div class="beside">${chart(`${within.replace('w', 'W')}, by day`, shareOf, '%')}${chart('Cancelled, by day', ({ measured, cancelled }) => (measured + cancelled > 0 ? cancelled : null))}</div>
${groupings.map((grouping) => section(grouping, punctuality))}
<footer>Made by rutefly.${isFromAvinor && !isSynthetic && html` ${AVINOR_CREDIT}.`}</footer>`,
  );
}
