// The calendar on a backfill's overview page, in which each day shows how the worst of its dumps stands.
import { addDays, WEEKDAYS, weekdayOf } from '../../base/dates.js';
import { groupBy } from '../../base/grouping.js';
import { html, type Markup } from '../../base/html/markup.js';

interface Day {
  date: string;
  /** A key of `LOOKS`. */
  standing: string;
  /** What is wrong, if anything is. */
  reason: string;
  /** Where a click leads: to what the page says of a dump in trouble, or else to its dump's report. */
  link: string | null;
}

/** From best to worst. A bad one has a sign too, so that colour is not needed to tell them apart. */
export const LOOKS: Record<string, { tone: string; sign: string; meaning: string }> = {
  absent: { tone: 'absent', sign: '', meaning: 'no dump' },
  valid: { tone: 'good', sign: '', meaning: 'valid' },
  lacking: { tone: 'warning', sign: '½', meaning: 'lacks an airport' },
  doubted: { tone: 'warning', sign: '≠', meaning: 'doubted' },
  invalid: { tone: 'error', sign: '!', meaning: 'invalid' },
  unreadable: { tone: 'error', sign: '?', meaning: 'unreadable' },
  broken: { tone: 'info', sign: '×', meaning: 'did not finish' },
};

const MONTH = new Intl.DateTimeFormat('en-GB', { month: 'long', year: 'numeric', timeZone: 'UTC' });

function cell(date: string, day?: Day): Markup {
  const number = Number(date.slice(8));
  if (!day) return html`<span class="soft outside">${number}</span>`;
  const { tone, sign, meaning } = LOOKS[day.standing] ?? {};
  const title = [`${date}: ${meaning}`, day.reason].filter(Boolean).join('. ');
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

/** Explains the looks that any day has. */
const legend = (days: Day[]): Markup[] =>
  Object.entries(LOOKS)
    .filter(([standing]) => days.some((day) => day.standing === standing))
    .map(([, { tone, sign, meaning }]) => html`<span><span class="day ${tone}">${sign}</span> ${meaning}</span>`);

/** A month without any dump is left out, since an archive may have years between its dumps. */
export function calendar(days: Day[]): Markup {
  const months = [...groupBy(days, ({ date }) => date.slice(0, 7))];
  const shown = months.filter(([, own]) => own.some(({ standing }) => standing !== 'absent'));
  const hidden = months.length - shown.length;
  return html`<p class="legend">${legend(days)}</p>
<div class="months">${shown.map(([name, own]) => month(name, own))}</div>
${hidden > 0 && html`<p class="soft">Months without any dump are not shown: ${hidden}.</p>`}`;
}
