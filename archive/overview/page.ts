// The overview page of a backfill. Each function here makes one section, from a query in page/.
// A backfill makes a delivery of each dump (one night's download of flights) in an archive. A dump's verdict says how
// that went: valid, invalid, unreadable or broken.
import type { Database } from '../../base/database.js';
import { foldDates } from '../../base/dates.js';
import { groupBy } from '../../base/grouping.js';
import { dayChart } from '../../base/html/day-chart.js';
import { type Content, html } from '../../base/html/markup.js';
import { meter, page, table } from '../../base/html/page.js';
import type { TableRow } from '../../base/sql-files.js';
import { counted, figure, listed } from '../../base/wording.js';
import { AVINOR_CREDIT } from '../../formats/avinor/credit.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { REASONS } from '../../stages/legs/reasons.js';
import { hasHistory } from '../history/folder.js';
import { calendar, LOOKS } from './calendar.js';
import { attachBackfill } from './tables.js';
import { testParts } from './tests.js';

type Dump = TableRow<'backfill.dumps'>;

/** With more dumps than this, the list of them all starts closed. */
const OPEN_UP_TO = 31;

const anchorOf = ({ dump }: Dump): string => `dump-${encodeURIComponent(dump)}`;
const reportOf = ({ report }: Dump): string | undefined => report?.split('/').map(encodeURIComponent).join('/');
/** `refused_for` is set if a dump lacks too many flights to be trusted. The history then withdraws none for it. */
const isTroubled = ({ verdict, refused_for }: Dump): boolean => verdict !== 'valid' || refused_for !== null;
const section = (title: string, ...content: Content[]): Content => html`<section><h2>${title}</h2>${content}</section>`;
const badge = (tone: string | undefined, text: string): Content => html`<span class="badge ${tone}">${text}</span>`;
const nameOf = (dump: Dump): Content => (dump.report ? html`<a href="${reportOf(dump)}">${dump.dump}</a>` : dump.dump);

async function days(database: Database, dumps: Dump[]): Promise<Content> {
  const dates = await database.rowsOf('archive/overview/page/days.sql');
  if (dates.length === 0) return undefined;
  const byDate = groupBy(dumps, ({ date }) => date);
  const linked = dates.map((day) => {
    const dump = byDate.get(day.date)?.find(({ verdict }) => verdict === day.verdict);
    return { ...day, link: dump ? (reportOf(dump) ?? `#${anchorOf(dump)}`) : null };
  });
  const undated = byDate.get(null)?.length ?? 0;
  return section(
    'Dumps by day',
    calendar(linked),
    undated > 0 && html`<p class="soft">Without a date: ${counted(undated, 'dump')}.</p>`,
  );
}

function troubleOf(dump: Dump): Content {
  const what = [
    dump.error && [badge(LOOKS[dump.verdict]?.tone, dump.verdict), ' ', dump.error, ' '],
    dump.refused_for && [badge('warning', 'withdraws nothing'), ' ', dump.refused_for],
  ];
  return html`<p class="finding" id="${anchorOf(dump)}"><b>${nameOf(dump)}</b> ${what}</p>`;
}

function troubles(dumps: Dump[]): Content {
  const findings = dumps.filter(isTroubled).map(troubleOf);
  if (findings.length === 0) return undefined;
  return section(`${counted(findings.length, 'dump')} to look at`, html`<div class="long">${findings}</div>`);
}

async function tests(database: Database, dumps: Dump[]): Promise<Content> {
  const names = new Map(dumps.map((dump) => [dump.dump, nameOf(dump)]));
  const parts = await testParts(database, (dump) => names.get(dump));
  return parts && section('Tests', parts);
}

async function airlines(database: Database): Promise<Content> {
  const bars = await database.rowsOf('archive/overview/page/airline_bars.sql');
  const dates = bars.map(({ date }) => date).sort();
  const isWeekly = bars[0]?.is_weekly ?? false;
  const axis = { first: dates[0], last: dates.at(-1), step: isWeekly ? 7 : 1 };
  const charts = [...groupBy(bars, ({ airline }) => airline)].map(([airline, own]) => {
    const values = own.map(({ date, value }) => ({ date, value, label: `${value} legs a day` }));
    const heading = html`<h3>${airline} <span class="soft">${counted(own[0]?.total ?? 0, 'leg')}</span></h3>`;
    return html`<div>${heading}${dayChart(`Legs of ${airline}`, values, '', axis)}</div>`;
  });
  const measure = isWeekly ? 'Legs a day, as the mean of each week' : 'Legs a day';
  return section(
    'Legs by airline',
    html`<p class="soft">${measure}, as they were last scheduled. Each chart has its own scale.</p>`,
    html`<div class="charts">${charts}</div>`,
  );
}

async function dropped(database: Database): Promise<Content> {
  const rows = await database.rowsOf('archive/overview/page/dropped.sql');
  const meanings: Record<string, string> = REASONS;
  const largest = Math.max(...rows.map(({ usual }) => usual));
  return (
    rows.length > 0 &&
    section(
      'Dropped rows by reason',
      table(rows, [
        {
          title: 'Reason',
          cell: ({ reason }) =>
            html`<code class="whole">${reason}</code> <span class="soft wide">${meanings[reason]}</span>`,
        },
        { title: 'Dumps', cell: ({ dumps }) => dumps, classes: 'number' },
        { title: 'Median', cell: ({ usual }) => usual, classes: 'number' },
        { title: '', cell: ({ usual }) => meter(usual / largest), classes: 'wide' },
        { title: 'Most', cell: ({ most }) => most, classes: 'number' },
        { title: 'In', cell: ({ most_in }) => most_in, classes: 'wide' },
      ]),
    )
  );
}

async function rules(database: Database, dumps: Dump[]): Promise<Content> {
  const rows = await database.rowsOf('archive/overview/page/rules.sql');
  return (
    rows.length > 0 &&
    section(
      'Findings by rule',
      table(rows, [
        {
          title: 'Rule',
          cell: ({ code, tone, fault }) =>
            html`${badge(tone, tone)} <code>${code}</code> <span class="soft wide">${fault}</span>`,
        },
        { title: 'Dumps', cell: (row) => row.dumps, classes: 'number' },
        { title: 'Findings', cell: ({ findings }) => findings, classes: 'number' },
        {
          title: 'Last in',
          cell: ({ last_dump }) => dumps.filter(({ dump }) => dump === last_dump).map(nameOf),
          classes: 'wide',
        },
      ]),
    )
  );
}

async function missingAirports(database: Database): Promise<Content> {
  const rows = await database.rowsOf('archive/overview/page/missing_airports.sql');
  return section(
    'Airports that looked missing',
    rows.length === 0
      ? html`<p>No dump has a note of one.</p>`
      : table(rows, [
          { title: 'Airport', cell: ({ airport }) => airport },
          { title: 'Dumps', cell: ({ dumps }) => dumps, classes: 'number' },
          { title: 'Days', cell: ({ dates }) => listed(foldDates(dates), 40) },
        ]),
  );
}

function allDumps(dumps: Dump[]): Content {
  const summary = html`<summary><h2>All ${counted(dumps.length, 'dump')}, with their reports</h2></summary>`;
  const list = table(dumps, [
    { title: 'Dump', cell: nameOf },
    { title: 'Verdict', cell: ({ verdict }) => badge(LOOKS[verdict]?.tone, verdict) },
    { title: 'Rows', cell: ({ rows }) => rows, classes: 'number wide' },
    { title: 'Legs', cell: ({ legs }) => legs, classes: 'number' },
    { title: 'Warnings', cell: ({ warnings }) => warnings, classes: 'number wide' },
  ]);
  const open = dumps.length <= OPEN_UP_TO && 'open';
  return html`<section><details class="plain" ${open}>${summary}${list}</details></section>`;
}

/** For example: "5 valid, 1 invalid, from 2026-01-01 to 2026-01-07. 1 day without a dump." */
async function headline(database: Database, dumps: Dump[]): Promise<Content> {
  const verdicts = await database.rowsOf('archive/overview/page/verdicts.sql');
  const tally = verdicts.map(({ verdict, total }) => `${figure(total)} ${verdict}`).join(', ');
  const dates = dumps.flatMap(({ date }) => date ?? []);
  const span = html`, from <span class="whole">${dates[0]}</span> to <span class="whole">${dates.at(-1)}</span>`;
  const absent = await database.count("backfill.days where verdict = 'absent'");
  const gaps = ` ${counted(absent, 'day')} without a dump.`;
  return html`<b>${tally}</b>${dates.length > 0 && span}.${absent > 0 && gaps}`;
}

const CONTRACT_NOTE = html`<p class="note">The official NeTEx schema was not installed, so rutefly's contract schema was used.</p>`;

/** One page, which works offline, about all the dumps in a backfill's workspace. */
export async function overviewPage(database: Database, invocation: Invocation): Promise<string> {
  await attachBackfill(database, invocation, { withTestRows: false });
  const dumps = await database.tableRows('backfill.dumps', 'order by date, dump');
  const title = `Backfill of ${counted(dumps.length, 'dump')}`;
  const isSynthetic = dumps.some((dump) => dump.is_synthetic);
  const sections = [
    await days(database, dumps),
    troubles(dumps),
    await tests(database, dumps),
    hasHistory(invocation.workspace.folder) && (await airlines(database)),
    await dropped(database),
    await rules(database, dumps),
    await missingAirports(database),
    allDumps(dumps),
  ];
  return page(
    title,
    html`<header class="${dumps.some(isTroubled) ? 'warning' : 'good'}">
<h1>${title}</h1>
<p>${await headline(database, dumps)}${isSynthetic && ' The data is synthetic.'}</p>
${dumps.some(({ schema }) => schema === 'contract') && CONTRACT_NOTE}
<p class="soft">These facts are also tables: <code>rutefly sql "from backfill.dumps"</code></p>
</header>
${sections}
<footer>Made by rutefly.${!isSynthetic && html` ${AVINOR_CREDIT}.`}</footer>`,
  );
}
