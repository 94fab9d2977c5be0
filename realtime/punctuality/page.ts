// The figures of punctuality as one HTML page: a headline, two charts by day, and a table for each grouping.
import { dayChart } from '../../base/html/day-chart.js';
import { html, type Markup } from '../../base/html/markup.js';
import { page } from '../../base/html/page.js';
import { counted, figure } from '../../base/wording.js';
import { AVINOR_CREDIT } from '../../formats/avinor/credit.js';
import { unseenSection } from './coverage.js';
import {
  type Figures,
  minutes,
  type Punctuality,
  percent,
  remarks,
  shareOf,
  titleOf,
  watchedWords,
} from './figures.js';
import { FEWEST_FOR_SHARE, groupSection } from './tables.js';

/** A chart that would have no bar is left out. */
function chart(
  title: string,
  days: Figures[],
  valueIn: (figures: Figures) => number | null,
  unit = '',
): Markup | false {
  const values = days.map((figures) => {
    const value = valueIn(figures);
    return {
      date: figures.id,
      value,
      label: value === null ? `${figure(figures.measured)} measured` : `${value}${unit}`,
    };
  });
  return (
    values.some(({ value }) => value) && html`<section><h2>${title}</h2>${dayChart(title, values, unit)}</section>`
  );
}

const chartedShare = (figures: Figures): number | null =>
  figures.measured >= FEWEST_FOR_SHARE ? shareOf(figures) : null;

/** A day of which nothing is known has no count, rather than one of 0. */
const cancelledIn = ({ measured, cancelled }: Figures): number | null => (measured + cancelled > 0 ? cancelled : null);

function headline({ all, thresholdMinutes, kind }: Punctuality): string {
  if (all.measured === 0) return `No ${kind} was measured`;
  if (all.measured < FEWEST_FOR_SHARE) return `Too few to tell: ${counted(all.measured, kind)} measured`;
  const share = `${percent(shareOf(all))} within ${thresholdMinutes} minutes`;
  if (all.inferred === all.measured) return `${share}, inferred from positions`;
  if (all.estimated === 0) return all.inferred > 0 ? `${share}, partly inferred` : share;
  return `${share}, ${all.estimated < all.measured ? 'partly estimated' : 'estimated'}`;
}

function unmeasuredWords({ predicted, noData }: Figures): Markup | false {
  const onlyPredicted = predicted > 0 && `For ${figure(predicted)} there is only a prediction. `;
  const unknown = noData > 0 && `For ${figure(noData)} no time was received. `;
  return (
    predicted + noData > 0 &&
    html`<p class="soft">${onlyPredicted}${unknown}They count neither as on time nor as cancelled.</p>`
  );
}

function header(punctuality: Punctuality, groupings: readonly string[]): Markup {
  const { all, kind, isSynthetic, filters } = punctuality;
  const planned = html`${counted(all.planned, kind)} due${isSynthetic && ' (synthetic data)'}`;
  const median = minutes(all.medianMinutes);
  const delays = `The median delay was ${median}, and the 90th percentile ${minutes(all.p90Minutes)}.`;
  const links = groupings.map((grouping) => html`<a href="#by-${grouping}">By ${titleOf(grouping, punctuality)}</a>`);
  return html`<header>
${filters.length > 0 && html`<p><b>Only ${filters.join('; ')}</b></p>`}
<h1>${headline(punctuality)}</h1>
<p>Of ${planned}, <b>${figure(all.measured)}</b> were measured and <b>${figure(all.cancelled)}</b> cancelled.
${all.measured >= FEWEST_FOR_SHARE && delays}</p>
${unmeasuredWords(all)}
<p>${watchedWords(punctuality)}</p>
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
    chart(`Within ${thresholdMinutes} minutes, by day`, days, chartedShare, '%'),
    chart('Cancelled, by day', days, cancelledIn),
  ];
  return page(
    ['Punctuality', ...punctuality.filters, span].filter(Boolean).join(', '),
    html`${header(punctuality, groupings)}
<div class="beside">${charts}</div>
${groupings.map((grouping) => groupSection(grouping, punctuality))}
${unseenSection(punctuality)}
<footer>Made by rutefly.${isFromAvinor && !isSynthetic && html` ${AVINOR_CREDIT}.`}</footer>`,
  );
}
