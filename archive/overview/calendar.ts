import { addDays, WEEKDAYS, weekdayOf } from '../../base/dates.js';
import { groupBy } from '../../base/grouping.js';
import { html, type Markup } from '../../base/html/markup.js';

export interface Day {
  date: string;
  verdict: string;
  /** The id of its row on the page, or its report. */
  link: string | null;
}

/** Each has a sign too, so that colour is not needed to tell them apart. */
export const LOOKS: Record<string, { tone: string; sign: string }> = {
  valid: { tone: 'good', sign: '' },
  invalid: { tone: 'error', sign: '!' },
  unreadable: { tone: 'warning', sign: '?' },
  broken: { tone: 'info', sign: '×' },
  absent: { tone: 'absent', sign: '' },
};

const MONTH = new Intl.DateTimeFormat('en-GB', { month: 'long', year: 'numeric', timeZone: 'UTC' });

function cell(date: string, day?: Day): Markup {
  const number = Number(date.slice(8));
  if (!day) return html`<span class="soft outside">${number}</span>`;
  const { tone, sign } = LOOKS[day.verdict] ?? { tone: '', sign: '' };
  const title = `${date}: ${day.verdict}`;
  return day.link
    ? html`<a class="day ${tone}" href="${day.link}" title="${title}" aria-label="${title}">${sign || number}</a>`
    : html`<span class="day ${tone}" title="${title}">${sign || number}</span>`;
}

function month(name: string, days: Day[]): Markup {
  const first = `${name}-01`;
  const dates = Array.from({ length: 31 }, (_, later) => addDays(first, later)).filter((date) => date.startsWith(name));
  return html`<div class="month"><h3>${MONTH.format(new Date(first))}</h3><div>${WEEKDAYS.map((weekday) => html`<span class="soft">${weekday[0]}</span>`)}${Array(weekdayOf(first)).fill(html`<span></span>`)}${dates.map(
    (date) =>
      cell(
        date,
        days.find((day) => day.date === date),
      ),
  )}</div></div>`;
}

/** A month without any dump is left out, since an archive may have years between its dumps. */
export function calendar(days: Day[]): Markup {
  const months = [...groupBy(days, ({ date }) => date.slice(0, 7))];
  const shown = months.filter(([, some]) => some.some(({ verdict }) => verdict !== 'absent'));
  const legend = Object.entries(LOOKS).filter(
    ([verdict]) => verdict !== 'broken' || days.some((day) => day.verdict === verdict),
  );
  return html`<p class="legend">${legend.map(([verdict, { tone, sign }]) => html`<span><span class="day ${tone}">${sign}</span> ${verdict}</span>`)}</p>
<div class="months">${shown.map(([name, some]) => month(name, some))}</div>
${shown.length < months.length && html`<p class="soft">Months without any dump are not shown: ${months.length - shown.length}.</p>`}`;
}
