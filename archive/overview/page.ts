// The overview page of a backfill. Each function here makes one section, from a query in page/.
// A backfill makes a delivery of each dump (one night's download of flights) in an archive. A dump's verdict says how
// that went: valid, invalid, unreadable or broken.
import type { Database } from '../../base/database.js';
import { foldDates } from '../../base/dates.js';
import { groupBy } from '../../base/grouping.js';
import { type Content, html } from '../../base/html/markup.js';
import { meter, page, table } from '../../base/html/page.js';
import type { TableRow } from '../../base/sql-files.js';
import { counted, figure, listed, listedDates } from '../../base/wording.js';
import { AVINOR_CREDIT } from '../../formats/avinor/credit.js';
import type { Invocation } from '../../pipeline/invocation.js';
import { REASONS } from '../../stages/legs/reasons.js';
import { hasHistory } from '../history/folder.js';
import { airlineCharts, type Namer } from './airlines.js';
import { calendar, LOOKS } from './calendar.js';
import { attachBackfill } from './tables.js';
import { testParts } from './tests.js';

type Dump = TableRow<'backfill.dumps'>;

/** With more dumps than this, the list of them all starts closed. */
const OPEN_UP_TO = 31;

const anchorOf = ({ dump }: Dump): string => `dump-${encodeURIComponent(dump)}`;
const reportOf = ({ report }: Dump): string | undefined => report?.split('/').map(encodeURIComponent).join('/');
/** A valid dump is `lacking` if an airport's data is missing from it, and `doubted` if it differs too much. */
function standingOf({ verdict, refused_for, missing_airports }: Dump): string {
  if (verdict !== 'valid') return verdict;
  if (refused_for !== null) return 'doubted';
  return missing_airports?.length ? 'lacking' : 'valid';
}

const isTroubled = (dump: Dump): boolean => standingOf(dump) !== 'valid';

/** What is wrong with a dump, in plain words. */
function reasonOf({ error, refused_for, missing_airports }: Dump, airportName: Namer): string {
  const lack = missing_airports?.length && `It lacks the data of ${listed(missing_airports.map(airportName))}.`;
  const doubt =
    refused_for &&
    `It differs too much from earlier dumps to be trusted, so the flights that it lacks are in doubt. ${refused_for}`;
  return [error, doubt, lack].filter(Boolean).join(' ');
}

const section = (title: string, ...content: Content[]): Content => html`<section><h2>${title}</h2>${content}</section>`;
const badge = (tone: string | undefined, text: string): Content => html`<span class="badge ${tone}">${text}</span>`;
const standingBadge = (dump: Dump): Content => {
  const { tone, meaning = '' } = LOOKS[standingOf(dump)] ?? {};
  return badge(tone, meaning);
};
const nameOf = (dump: Dump): Content => (dump.report ? html`<a href="${reportOf(dump)}">${dump.dump}</a>` : dump.dump);

async function days(database: Database, dumps: Dump[], airportName: Namer): Promise<Content> {
  const dates = await database.rowsOf('archive/overview/page/days.sql');
  if (dates.length === 0) return undefined;
  const byDate = groupBy(dumps, ({ date }) => date);
  const rankOf = (dump: Dump): number => Object.keys(LOOKS).indexOf(standingOf(dump));
  const linked = dates.map(({ date }) => {
    const worst = byDate
      .get(date)
      ?.toSorted((a, b) => rankOf(a) - rankOf(b))
      .at(-1);
    if (!worst) return { date, standing: 'absent', reason: '', link: null };
    const link = isTroubled(worst) ? `#${anchorOf(worst)}` : (reportOf(worst) ?? null);
    return { date, standing: standingOf(worst), reason: reasonOf(worst, airportName), link };
  });
  const undated = byDate.get(null)?.length ?? 0;
  return section(
    'Dumps by day',
    calendar(linked),
    undated > 0 && html`<p class="soft">Without a date: ${counted(undated, 'dump')}.</p>`,
  );
}

function troubleOf(dump: Dump, airportName: Namer): Content {
  const what = [standingBadge(dump), ' ', reasonOf(dump, airportName)];
  return html`<p class="finding" id="${anchorOf(dump)}"><b>${nameOf(dump)}</b> ${what}</p>`;
}

function troubles(dumps: Dump[], airportName: Namer): Content {
  const findings = dumps.filter(isTroubled).map((dump) => troubleOf(dump, airportName));
  if (findings.length === 0) return undefined;
  return section(`${counted(findings.length, 'dump')} to look at`, html`<div class="long">${findings}</div>`);
}

async function tests(database: Database, dumps: Dump[]): Promise<Content> {
  const names = new Map(dumps.map((dump) => [dump.dump, nameOf(dump)]));
  const parts = await testParts(database, (dump) => names.get(dump));
  return parts && section('Tests', parts);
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
        { title: 'Median rows', cell: ({ usual }) => usual, classes: 'number' },
        { title: '', cell: ({ usual }) => meter(usual / largest), classes: 'wide' },
        { title: 'Most rows', cell: ({ most }) => most, classes: 'number' },
        { title: 'Dump with most', cell: ({ most_in }) => most_in, classes: 'wide' },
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
          title: 'Last dump',
          cell: ({ last_dump }) => dumps.filter(({ dump }) => dump === last_dump).map(nameOf),
          classes: 'wide',
        },
      ]),
    )
  );
}

async function missingAirports(database: Database, airportName: Namer): Promise<Content> {
  const rows = await database.rowsOf('archive/overview/page/missing_airports.sql');
  return section(
    'Airports that looked missing',
    rows.length === 0
      ? html`<p>No dump lacks an airport's data.</p>`
      : table(rows, [
          {
            title: 'Airport',
            cell: ({ airport }) => html`${airportName(airport)} <span class="soft">${airport}</span>`,
          },
          { title: 'Dumps', cell: ({ dumps }) => dumps, classes: 'number' },
          { title: 'Days', cell: ({ dates }) => listedDates(foldDates(dates), 40) },
        ]),
  );
}

function allDumps(dumps: Dump[]): Content {
  const summary = html`<summary><h2>All ${counted(dumps.length, 'dump')}, with their reports</h2></summary>`;
  const list = table(dumps, [
    { title: 'Dump', cell: nameOf },
    { title: 'Verdict', cell: standingBadge },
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
  const lacking = dumps.filter(({ missing_airports }) => missing_airports?.length).length;
  const doubted = dumps.filter(({ refused_for }) => refused_for !== null).length;
  const inDoubt = doubted > 0 ? await database.count("history.latest where status = 'in_doubt'") : 0;
  return [
    html`<b>${tally}</b>${dates.length > 0 && span}.${absent > 0 && gaps}`,
    lacking > 0 && ` An airport's data is missing from ${counted(lacking, 'dump')}.`,
    doubted > 0 && ` Doubted: ${counted(doubted, 'dump')}, with ${counted(inDoubt, 'leg')} still in doubt.`,
  ];
}

const CONTRACT_NOTE = html`<p class="note">The official NeTEx schema was not installed, so rutefly's own, narrower schema was used.</p>`;

/** One page, which works offline, about all the dumps in a backfill's workspace. */
export async function overviewPage(database: Database, invocation: Invocation): Promise<string> {
  await attachBackfill(database, invocation, { withTestRows: false });
  const dumps = await database.tableRows('backfill.dumps', 'order by date, dump');
  const title = `Backfill of ${counted(dumps.length, 'dump')}`;
  const isSynthetic = dumps.some((dump) => dump.is_synthetic);
  const airports = new Map((await database.tableRows('backfill.airports')).map(({ iata, name }) => [iata, name]));
  const airportName = (code: string): string => airports.get(code) ?? code;
  const sections = [
    await days(database, dumps, airportName),
    troubles(dumps, airportName),
    await tests(database, dumps),
    hasHistory(invocation.workspace.folder) &&
      section('Departures by airline', await airlineCharts(database, airportName)),
    await dropped(database),
    await rules(database, dumps),
    await missingAirports(database, airportName),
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
