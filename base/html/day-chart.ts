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

interface Span {
  /** The chart's first and last dates, if it is to reach further than its values do. */
  first?: string;
  last?: string;
  /** The number of days from one bar to the next. */
  step?: number;
}

const isWeekend = (date: string): boolean => new Date(date).getUTCDay() % 6 === 0;

/** A round number at or above the largest value. */
function ceiling(largest: number): number {
  const step = Math.max(2, 10 ** Math.floor(Math.log10(Math.max(1, largest))) / 5);
  return Math.max(1, Math.ceil(largest / step)) * step;
}

function lookOf({ date, value }: DayValue): string {
  if (value === null) return 'unknown';
  return isWeekend(date) ? 'weekend' : '';
}

function legendOf(days: readonly DayValue[]): Markup {
  if (days.some(({ value }) => value === null)) return html`<span>dashed: no data</span>`;
  return html`<span class="wide">${days.some(({ date }) => isWeekend(date)) && 'weekends are lighter'}</span>`;
}

/**
 * A chart with a bar for each day, which are given in date order. A day that is left out shows as a gap.
 * The labels are HTML and not SVG, so that they keep their size on a phone.
 */
export function dayChart(title: string, days: readonly DayValue[], unit = '', span: Span = {}): Markup {
  const { first = days[0]?.date ?? '', last = days.at(-1)?.date ?? '', step = 1 } = span;
  const offset = (date: string): number => (Date.parse(date) - Date.parse(first)) / DAY / step;
  const top = unit === '%' ? 100 : ceiling(days.reduce((largest, { value }) => Math.max(largest, value ?? 0), 0));
  const length = (offset(last) || 0) + 1;
  // A day or two must not fill the whole width.
  const margin = Math.max(0, 7 - length) / 2;
  const bars = days.map((day) => {
    const { date, value, label } = day;
    const height = value ?? top;
    const box = html`x="${offset(date) + 0.1}" y="${top - height}" width="0.8" height="${height}"`;
    return html`<rect class="${lookOf(day)}" ${box}><title>${date}: ${label}</title></rect>`;
  });
  return html`<figure class="chart">
<div class="y"><span>${figure(top)}${unit}</span><span>${figure(top / 2)}${unit}</span><span>0</span></div>
<svg viewBox="${-margin} 0 ${length + 2 * margin} ${top}" preserveAspectRatio="none" role="img" aria-label="${title}">${bars}</svg>
<figcaption><span>${first}</span>${legendOf(days)}<span>${last}</span></figcaption>
</figure>`;
}
