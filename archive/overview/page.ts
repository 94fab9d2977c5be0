import type { Database } from '../../base/database.js';
import { foldDates } from '../../base/dates.js';
import { groupBy } from '../../base/grouping.js';
import { dayChart } from '../../base/html/day-chart.js';
import { type Content, html } from '../../base/html/markup.js';
import { meter, page, table } from '../../base/html/page.js';
import { counted, figure, listed } from '../../base/wording.js';
import { AVINOR_CREDIT } from '../../formats/avinor/credit.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { REASONS, type Reason } from '../../stages/legs/reasons.js';
import { hasHistory } from '../history/folder.js';
import { calendar, type Day, LOOKS } from './calendar.js';
import { attachBackfill } from './tables.js';

interface Dump {
  dump: string;
  date: string | null;
  verdict: string;
  error: string | null;
  rows: number | null;
  legs: number | null;
  warnings: number | null;
  schema: string | null;
  refused_for: string | null;
  is_synthetic: boolean | null;
  report: string | null;
}

/** With more dumps than this, the list of them all starts closed. */
const OPEN_UP_TO = 31;

const anchorOf = ({ dump }: Dump): string => `dump-${encodeURIComponent(dump)}`;
const reportOf = ({ report }: Dump): string | undefined => report?.split(/[/\\]/).map(encodeURIComponent).join('/');
const isTroubled = ({ verdict, refused_for }: Dump): boolean => verdict !== 'valid' || refused_for !== null;
const section = (title: string, ...content: Content[]): Content => html`<section><h2>${title}</h2>${content}</section>`;
const badge = (tone: string | undefined, text: string): Content => html`<span class="badge ${tone}">${text}</span>`;
const nameOf = (dump: Dump): Content => (dump.report ? html`<a href="${reportOf(dump)}">${dump.dump}</a>` : dump.dump);

async function days(database: Database, dumps: Dump[]): Promise<Content> {
  const byDate = groupBy(dumps, ({ date }) => date);
  const all = (await database.rows<Day>('select date, verdict from backfill.days order by date')).map((day) => {
    const dump = byDate.get(day.date)?.find(({ verdict }) => verdict === day.verdict);
    return { ...day, link: dump ? (reportOf(dump) ?? `#${anchorOf(dump)}`) : null };
  });
  const undated = byDate.get(null)?.length ?? 0;
  return (
    all.length > 0 &&
    section(
      'Dumps by day',
      calendar(all),
      undated > 0 && html`<p class="soft">Without a date: ${counted(undated, 'dump')}.</p>`,
    )
  );
}

function troubles(dumps: Dump[]): Content {
  const findings = dumps
    .filter(isTroubled)
    .map(
      (dump) =>
        html`<p class="finding" id="${anchorOf(dump)}"><b>${nameOf(dump)}</b> ${
          dump.error
            ? [badge(LOOKS[dump.verdict]?.tone, dump.verdict), ' ', dump.error]
            : [badge('warning', 'withdraws nothing'), ' ', dump.refused_for]
        }</p>`,
    );
  return (
    findings.length > 0 &&
    section(`${counted(findings.length, 'dump')} to look at`, html`<div class="long">${findings}</div>`)
  );
}

/** Over a long time, a bar is the mean of a week's days. */
const AIRLINE_LEGS = `
  with days as materialized (from backfill.airline_legs),
  periods as (select date, if(max(date) over () - min(date) over () > 200, date_trunc('week', date)::date, date) as start from (select distinct date from days))
  select airline, start as date, round(sum(legs) / any_value(length), 1) as value, sum(sum(legs)) over (partition by airline) as total,
    (select count(distinct start) < count(*) from periods) as is_weekly
  from days join (select *, count(*) over (partition by start) as length from periods) using (date)
  group by airline, start order by total desc, airline, start`;

async function airlines(database: Database): Promise<Content> {
  const rows = await database.rows<{ airline: string; date: string; value: number; total: number; is_weekly: boolean }>(
    AIRLINE_LEGS,
  );
  const dates = rows.map(({ date }) => date).sort();
  const step = rows[0]?.is_weekly ? 7 : 1;
  const charts = [...groupBy(rows, ({ airline }) => airline)].map(([airline, some]) => {
    const values = some.map(({ date, value }) => ({ date, value, label: `${value} legs a day` }));
    return html`<div><h3>${airline} <span class="soft">${counted(some[0]?.total ?? 0, 'leg')}</span></h3>${dayChart(`Legs of ${airline}`, values, '', { first: dates[0], last: dates.at(-1), step })}</div>`;
  });
  return section(
    'Legs by airline',
    html`<p class="soft">Legs a day${step > 1 && ', as the mean of each week'}, as they were last scheduled. Each chart has its own scale.</p><div class="charts">${charts}</div>`,
  );
}

async function dropped(database: Database): Promise<Content> {
  const rows = await database.rows<{ reason: Reason; dumps: number; usual: number; most: number; most_in: string }>(`
    select reason, count(*) as dumps, round(median(rows)) as usual, max(rows) as most, arg_max(dump, (rows, dump)) as most_in
    from backfill.dropped group by all order by usual desc, reason`);
  const largest = Math.max(...rows.map(({ usual }) => usual));
  return (
    rows.length > 0 &&
    section(
      'Dropped rows by reason',
      table(rows, [
        {
          title: 'Reason',
          cell: ({ reason }) =>
            html`<code class="whole">${reason}</code> <span class="soft wide">${REASONS[reason]}</span>`,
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
  const rows = await database.rows<{
    code: string;
    tone: string;
    fault: string;
    dumps: number;
    findings: number;
    last: string;
  }>(`
    select code, if(is_expected, 'expected', severity) as tone, min(fault) as fault, count(*) as dumps, sum(count) as findings, arg_max(dump, (date, dump)) as last
    from backfill.rules join backfill.dumps using (dump)
    group by code, tone order by list_position(['critical', 'error', 'warning', 'info', 'expected'], tone), findings desc, code`);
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
          cell: ({ last }) => dumps.filter(({ dump }) => dump === last).map(nameOf),
          classes: 'wide',
        },
      ]),
    )
  );
}

async function missingAirports(database: Database): Promise<Content> {
  const rows = await database.rows<{ airport: string; dumps: number; dates: string[] }>(`
    select subject as airport, count(distinct dump) as dumps, coalesce(list_sort(list(distinct date) filter (date is not null)), []) as dates
    from backfill.notes join backfill.dumps using (dump) where kind = 'missing_airport' group by all order by dumps desc, airport`);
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

const allDumps = (dumps: Dump[]): Content =>
  html`<section><details class="plain" ${dumps.length <= OPEN_UP_TO && 'open'}><summary><h2>All ${counted(dumps.length, 'dump')}, with their reports</h2></summary>${table(
    dumps,
    [
      { title: 'Dump', cell: nameOf },
      { title: 'Verdict', cell: ({ verdict }) => badge(LOOKS[verdict]?.tone, verdict) },
      { title: 'Rows', cell: ({ rows }) => rows, classes: 'number wide' },
      { title: 'Legs', cell: ({ legs }) => legs, classes: 'number' },
      { title: 'Warnings', cell: ({ warnings }) => warnings, classes: 'number wide' },
    ],
  )}</details></section>`;

/** One page, which works offline, about all the dumps in a backfill's workspace. */
export async function overviewPage(database: Database, invocation: Invocation): Promise<string> {
  await attachBackfill(database, invocation);
  const dumps = await database.rows<Dump>('from backfill.dumps order by date, dump');
  const tally = await database.rows<{ verdict: string; total: number }>(
    "select verdict, count(*) as total from backfill.dumps group by verdict order by verdict != 'valid', total desc, verdict",
  );
  const absent = await database.count("backfill.days where verdict = 'absent'");
  const dates = dumps.flatMap(({ date }) => date ?? []);
  const title = `Backfill of ${counted(dumps.length, 'dump')}`;
  const isSynthetic = dumps.some((dump) => dump.is_synthetic);
  return page(
    title,
    html`<header class="${dumps.some(isTroubled) ? 'warning' : 'good'}">
<h1>${title}</h1>
<p><b>${tally.map(({ verdict, total }) => `${figure(total)} ${verdict}`).join(', ')}</b>${dates.length > 0 && html`, from <span class="whole">${dates[0]}</span> to <span class="whole">${dates.at(-1)}</span>`}.${absent > 0 && ` ${counted(absent, 'day')} without a dump.`}${isSynthetic && ' The data is synthetic.'}</p>
${dumps.some(({ schema }) => schema === 'contract') && html`<p class="note">The official NeTEx schema was not installed, so rutefly's contract schema was used.</p>`}
<p class="soft">These facts are also tables: <code>rutefly sql "from backfill.dumps"</code></p>
</header>
${[await days(database, dumps), troubles(dumps), hasHistory(invocation.workspace.folder) && (await airlines(database)), await dropped(database), await rules(database, dumps), await missingAirports(database), allDumps(dumps)]}
<footer>Made by rutefly.${!isSynthetic && html` ${AVINOR_CREDIT}.`}</footer>`,
  );
}
