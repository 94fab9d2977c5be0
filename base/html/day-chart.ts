import { DAY } from '../dates.js';
import { figure } from '../wording.js';
import { html, type Markup } from './markup.js';

export interface DayValue {
  date: string;
  /** Null if it is not known, which must not look like 0. */
  value: number | null;
  /** Shown on hover. */
  label: string;
  /** Set if the true value may be higher, since some data is missing. */
  isIncomplete?: boolean;
}

interface Scale {
  /** The number of days from one bar to the next. */
  step?: number;
  /** A value that the scale must reach, so that several charts can have the same scale. */
  largest?: number;
}

const isWeekend = (date: string): boolean => new Date(date).getUTCDay() % 6 === 0;

/** A round number at or above the largest value. */
function ceiling(largest: number): number {
  const step = Math.max(2, 10 ** Math.floor(Math.log10(Math.max(1, largest))) / 5);
  return Math.max(1, Math.ceil(largest / step)) * step;
}

function lookOf({ date, value, isIncomplete }: DayValue): string {
  if (value === null) return 'unknown';
  if (isIncomplete) return 'incomplete';
  return isWeekend(date) ? 'weekend' : '';
}

function legendOf(days: readonly DayValue[]): Markup {
  if (days.some(({ value }) => value === null)) return html`<span>dashed: no data</span>`;
  if (days.some(({ isIncomplete }) => isIncomplete)) return html`<span>hollow: incomplete</span>`;
  return html`<span class="wide">${days.some(({ date }) => isWeekend(date)) && 'weekends are lighter'}</span>`;
}

/**
 * A chart with a bar for each day, which are given in date order. A day that is left out shows as a gap.
 * The labels are HTML and not SVG, so that they keep their size on a phone.
 */
export function dayChart(title: string, days: readonly DayValue[], unit = '', scale: Scale = {}): Markup {
  const { step = 1, largest = 0 } = scale;
  const first = days[0]?.date ?? '';
  const last = days.at(-1)?.date ?? '';
  const offset = (date: string): number => (Date.parse(date) - Date.parse(first)) / DAY / step;
  const top = unit === '%' ? 100 : ceiling(days.reduce((most, { value }) => Math.max(most, value ?? 0), largest));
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
