// The section of a run's report on the tests of the data. A test is a query that returns the rows that are wrong.
import { type Content, html, type Markup } from '../../base/html/markup.js';
import { table } from '../../base/html/page.js';
import { isFailure, outcomeOf, type TestResult } from '../../pipeline/data-tests.js';

function testWithRows(test: TestResult): Markup {
  const { about, rows, firstRows } = test;
  const columns = Object.keys(firstRows[0] ?? {}).map((title) => ({
    title,
    cell: (row: (typeof firstRows)[0]) => row[title],
  }));
  const more =
    rows > firstRows.length &&
    html`<p class="soft">Only the first rows are shown. All are in <code>tests.${test.name}</code>.</p>`;
  return html`<h3>${outcomeOf(test)}</h3><p>${about}</p>${table(firstRows, columns)}${more}`;
}

/** Shows the user's tests. What rutefly's own find is in the notes at the top of the page. */
export function testsSection(tests: readonly TestResult[]): Content {
  const users = tests.filter(({ file }) => file);
  if (users.length === 0) return undefined;
  const failed = users.filter(isFailure);
  const warned = users.filter((test) => test.rows > 0 && !isFailure(test));
  const passed = users.filter(({ rows }) => rows === 0).map(({ name }) => name);
  const passedLine = passed.length > 0 && html`<p>Passed: ${passed.join(', ')}.</p>`;
  return html`<section id="tests"><h2>Your tests</h2>${[...failed, ...warned].map(testWithRows)}${passedLine}</section>`;
}
