import { DAY } from '../dates.js';
import { figure } from '../wording.js';
import { html, type Markup } from './markup.js';

export interface DayValue {
  date: string;
  /** Null if it is not known, which must not look like 0. */
  value: number | null;
  /** Shown on hover. */
  label: string;
}

/** The dates that a chart shows, if they are more than it has values for, and the days from one bar to the next. */
interface Span {
  first?: string;
  last?: string;
  step?: number;
}

const isWeekend = (date: string): boolean => new Date(date).getUTCDay() % 6 === 0;

/** A round number at or above the largest value. */
function ceiling(largest: number): number {
  const step = Math.max(2, 10 ** Math.floor(Math.log10(Math.max(1, largest))) / 5);
  return Math.max(1, Math.ceil(largest / step)) * step;
}

/** A bar for each day, in date order; a day that is left out shows as a gap. The labels are HTML, so they keep their size on a phone. */
export function dayChart(title: string, days: readonly DayValue[], unit = '', span: Span = {}): Markup {
  const { first = days[0]?.date ?? '', last = days.at(-1)?.date ?? '', step = 1 } = span;
  const offset = (date: string): number => (Date.parse(date) - Date.parse(first)) / DAY / step;
  const top = unit === '%' ? 100 : ceiling(days.reduce((largest, { value }) => Math.max(largest, value ?? 0), 0));
  const length = (offset(last) || 0) + 1;
  // A day or two must not fill the whole width.
  const margin = Math.max(0, 7 - length) / 2;
  const bars = days.map(({ date, value, label }) => {
    const look = value === null ? 'unknown' : isWeekend(date) ? 'weekend' : '';
    return html`<rect class="${look}" x="${offset(date) + 0.1}" y="${top - (value ?? top)}" width="0.8" height="${value ?? top}"><title>${date}: ${label}</title></rect>`;
  });
  return html`<figure class="chart">
<div class="y"><span>${figure(top)}${unit}</span><span>${figure(top / 2)}${unit}</span><span>0</span></div>
<svg viewBox="${-margin} 0 ${length + 2 * margin} ${top}" preserveAspectRatio="none" role="img" aria-label="${title}">${bars}</svg>
<figcaption><span>${first}</span>${days.some(({ value }) => value === null) ? html`<span>dashed: no data</span>` : html`<span class="wide">${days.some(({ date }) => isWeekend(date)) && 'weekends are lighter'}</span>`}<span>${last}</span></figcaption>
</figure>`;
}
