// The calendar on a backfill's overview page, in which each day shows the worst verdict of its dumps.
import { addDays, WEEKDAYS, weekdayOf } from '../../base/dates.js';
import { groupBy } from '../../base/grouping.js';
import { html, type Markup } from '../../base/html/markup.js';

interface Day {
  date: string;
  verdict: string;
  /** Where a click leads: to its dump's report, or else to what the page says of that dump. */
  link: string | null;
}

/** How each verdict is shown. A bad one has a sign too, so that colour is not needed to tell them apart. */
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

const WEEKDAY_INITIALS = WEEKDAYS.map((weekday) => html`<span class="soft">${weekday[0]}</span>`);

/** `name` is a month as in 2026-01. */
function month(name: string, days: Day[]): Markup {
  const first = `${name}-01`;
  const dates = Array.from({ length: 31 }, (_, later) => addDays(first, later)).filter((date) => date.startsWith(name));
  const byDate = new Map(days.map((day) => [day.date, day]));
  const blanks = Array(weekdayOf(first)).fill(html`<span></span>`);
  const cells = dates.map((date) => cell(date, byDate.get(date)));
  const heading = MONTH.format(new Date(first));
  return html`<div class="month"><h3>${heading}</h3><div>${WEEKDAY_INITIALS}${blanks}${cells}</div></div>`;
}

/** The verdict `broken` is rare, so it is explained only if a day has it. */
function legend(days: Day[]): Markup[] {
  const hasBroken = days.some(({ verdict }) => verdict === 'broken');
  return Object.entries(LOOKS)
    .filter(([verdict]) => verdict !== 'broken' || hasBroken)
    .map(([verdict, { tone, sign }]) => html`<span><span class="day ${tone}">${sign}</span> ${verdict}</span>`);
}

/** A month without any dump is left out, since an archive may have years between its dumps. */
export function calendar(days: Day[]): Markup {
  const months = [...groupBy(days, ({ date }) => date.slice(0, 7))];
  const shown = months.filter(([, own]) => own.some(({ verdict }) => verdict !== 'absent'));
  const hidden = months.length - shown.length;
  return html`<p class="legend">${legend(days)}</p>
<div class="months">${shown.map(([name, own]) => month(name, own))}</div>
${hidden > 0 && html`<p class="soft">Months without any dump are not shown: ${hidden}.</p>`}`;
}
