// The sections that only a run's HTML report has: where the input went, the fixes, the dates, the map and the lines.
import { groupBy } from '../../base/grouping.js';
import { dayChart } from '../../base/html/day-chart.js';
import { type Content, html, type Markup } from '../../base/html/markup.js';
import { meter, table } from '../../base/html/page.js';
import type { TableRow } from '../../base/sql-files.js';
import { counted, figure } from '../../base/wording.js';
import type { MergeFacts } from '../../formats/merged/account/account.js';
import type { TestResult } from '../../pipeline/data-tests.js';
import { localPart } from '../../timetable/ids.js';
import type { CutOff } from '../../timetable/travel/cut-off.js';
import { cutOffSection, mergeSection } from './connections.js';
import { type Hop, routeMap } from './route-map.js';

/** What became of each row or journey of the input. */
export interface Account {
  /** What is counted, such as `row` or `journey`. */
  unit: string;
  rows: { label: string; meaning: string; rows: number }[];
  /** What the input has that the delivery does not, with how many of each. */
  notCarried: Record<string, number>;
  isFromAvinor: boolean;
}

/** A line of a run's summary, such as the number of dated journeys. */
export interface Total {
  label: string;
  value: number;
  remark?: string;
  /** What it is made up of. */
  parts?: Total[];
}

/** What a report shows of a run, besides its findings. */
export interface Overview extends Account {
  /** The input's name and format, and the time at which it says that it was made. */
  input: { name?: string; format: string; time: string | null };
  isSynthetic: boolean;
  totals?: Total[];
  notes: string[];
  /** The names of the user's SQL files that the stages ran. */
  ownSql: string[];
  /** The results of the user's tests, and of those of rutefly's own that returned rows. */
  tests: TestResult[];
  /** The first rows that each fix changed, and how many it changed in all. */
  fixedRows: {
    fix: string;
    place: string;
    flight: string | null;
    date: string | null;
    change: string;
    total: number;
  }[];
  days: { date: string; datedJourneys: number }[];
  stops: TableRow<'target.stops'>[];
  hops: Hop[];
  lines: {
    id: string;
    name: string;
    operator: string;
    journeys: number;
    datedJourneys: number;
    firstDate: string;
    lastDate: string;
  }[];
  /** Absent if no stop is cut off from the rest of the network. */
  cutOff?: CutOff;
  /** Set for a merge. */
  merge?: MergeFacts;
}

export function inputLine({ input: { name, format, time } }: Overview): Markup {
  const source = name ? html`<b>${name}</b> (${format})` : format;
  const age = time ? `which is dated ${time} UTC` : 'which does not say when it was made';
  return html`<p>Made from ${source}, ${age}.</p>`;
}

/** The totals that the run prints in its summary. */
export function totalsSection({ totals = [] }: Overview): Content {
  const items = totals.map(({ label, value, remark, parts = [] }) => {
    const remarks = [remark, parts.map((part) => `${part.label}: ${figure(part.value)}`).join(', ')];
    const lines = remarks.map((text) => text && html`<dd class="soft">${text}</dd>`);
    return html`<div><dt>${label}</dt><dd><b>${figure(value)}</b></dd>${lines}</div>`;
  });
  return items.length > 0 && html`<section id="totals"><dl class="totals">${items}</dl></section>`;
}

function notCarriedOf({ notCarried }: Account): Content {
  const items = Object.entries(notCarried).map(([what, count]) => `${what} (${figure(count)})`);
  return items.length > 0 && html`<p><b>Not carried over:</b> ${items.join(', ')}.</p>`;
}

/** The table of what became of the input. The account's first row is what was published. */
function rowFates(account: Account): Markup {
  const { rows, unit, isFromAvinor } = account;
  const total = rows.reduce((sum, row) => sum + row.rows, 0);
  const lost = counted(total - (rows[0]?.rows ?? 0), unit);
  const fates = table(rows, [
    {
      title: 'Outcome',
      cell: ({ label, meaning }) =>
        html`<code>${label}</code> <span class="soft">${meaning !== label && meaning}</span>`,
    },
    { title: 'Count', cell: (row) => row.rows, classes: 'number' },
    { title: '', cell: (row) => meter(row.rows / total), classes: 'wide' },
  ]);
  return html`<section><h2>Where the ${counted(total, unit)} went</h2>
<p>${isFromAvinor ? 'Dropped' : 'Left out'} in all: <b>${lost}</b>.</p>${fates}${notCarriedOf(account)}</section>`;
}

const fixes = ({ fixedRows }: Overview): Markup[] =>
  [...groupBy(fixedRows, ({ fix }) => fix)].map(([fix, rows]) => {
    const total = rows[0]?.total ?? 0;
    const changes = table(rows, [
      { title: 'Row', cell: ({ place }) => html`<code>${place}</code>`, classes: 'wide' },
      { title: 'Flight', cell: ({ flight }) => flight },
      { title: 'Date', cell: ({ date }) => date },
      { title: 'Change', cell: ({ change }) => change },
    ]);
    const more =
      total > rows.length &&
      html`<p class="soft">Only the first rows are shown. <code>rutefly sql "from row_fixes"</code> lists them all.</p>`;
    return html`<section><h2>${fix} changed ${counted(total, 'row')}</h2>${changes}${more}</section>`;
  });

export function overviewSections(overview: Overview): Markup {
  const days = overview.days.map(({ date, datedJourneys }) => ({
    date,
    value: datedJourneys,
    label: counted(datedJourneys, 'dated journey'),
  }));
  const chart = dayChart('Dated journeys per day', days);
  return html`${fixes(overview)}<div class="beside">
<div>${rowFates(overview)}<section><h2>Dated journeys per day</h2>${chart}</section></div>
<section><h2>Routes</h2>${routeMap(overview.stops, overview.hops)}</section>
</div>
${overview.merge && mergeSection(overview.merge)}${overview.cutOff && cutOffSection(overview.cutOff)}
<section><h2>${counted(overview.lines.length, 'line')}</h2>${table(overview.lines, [
    { title: 'Line', cell: ({ id }) => html`<code>${localPart(id)}</code>`, classes: 'wide' },
    { title: 'Name', cell: ({ name }) => name },
    { title: 'Operator', cell: ({ operator }) => operator },
    { title: 'Journeys', cell: ({ journeys }) => journeys, classes: 'number wide' },
    { title: 'Dated journeys', cell: ({ datedJourneys }) => datedJourneys, classes: 'number' },
    { title: 'Dates', cell: ({ firstDate, lastDate }) => `${firstDate} to ${lastDate}`, classes: 'number wide' },
  ])}</section>`;
}
