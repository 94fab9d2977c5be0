// The part of a backfill's overview that shows on which dumps each test failed or warned.
import type { Database } from '../../base/database.js';
import { groupBy } from '../../base/grouping.js';
import { type Content, html } from '../../base/html/markup.js';
import { table } from '../../base/html/page.js';
import type { RowOf } from '../../base/sql-files.js';
import { counted } from '../../base/wording.js';

type Result = RowOf<'archive/overview/page/tests.sql'>;

/** A test of the user's that returned rows on more dumps than this starts closed. */
const OPEN_UP_TO = 10;

const TONES: Record<string, string> = { failed: 'error', warned: 'warning', passed: 'good' };

/** For example: "failed on 2 dumps, passed on 5 dumps". */
const tallyOf = (results: Result[]): string =>
  Object.keys(TONES)
    .map((outcome) => ({ outcome, total: results.filter((result) => result.outcome === outcome).length }))
    .flatMap(({ outcome, total }) => (total > 0 ? `${outcome} on ${counted(total, 'dump')}` : []))
    .join(', ');

function firstRowOf({ first_row }: Result): string {
  const row: Record<string, string | null> = JSON.parse(first_row ?? '{}');
  return Object.entries(row)
    .map(([column, value]) => `${column}: ${value}`)
    .join(', ');
}

function testPart(name: string, results: Result[], linkTo: (dump: string) => Content): Content {
  const worst = Object.keys(TONES).find((outcome) => results.some((result) => result.outcome === outcome)) ?? '';
  const last = results.at(-1);
  const heading = html`<span class="badge ${TONES[worst]}">${worst}</span> <code>${name}</code> ${tallyOf(results)}.
<span class="soft">${last?.about && `Expected: ${last.about}`}</span>`;
  const withRows = results.filter(({ rows }) => rows > 0);
  if (withRows.length === 0) return html`<p class="finding">${heading}</p>`;
  const list = table(withRows, [
    { title: 'Dump', cell: ({ dump }) => html`<span class="whole">${linkTo(dump)}</span>` },
    { title: 'Rows', cell: ({ rows }) => rows, classes: 'number' },
    { title: 'First row', cell: (result) => (result.is_own ? firstRowOf(result) : result.message) },
  ]);
  const open = (last?.is_own || worst === 'failed') && withRows.length <= OPEN_UP_TO && 'open';
  return html`<details ${open}><summary>${heading}</summary><div class="long">${list}</div></details>`;
}

/** Nothing if no dump has the result of a test. `linkTo` gives a dump's name, as a link to its report. */
export async function testParts(database: Database, linkTo: (dump: string) => Content): Promise<Content> {
  const results = await database.rowsOf('archive/overview/page/tests.sql');
  if (results.length === 0) return undefined;
  const parts = [...groupBy(results, ({ test }) => test)].map(([name, ofTest]) => testPart(name, ofTest, linkTo));
  return html`${parts}<p class="soft">All rows of a test: <code>rutefly sql "from backfill.test_NAME"</code></p>`;
}
