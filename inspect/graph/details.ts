// The part of the page that tells of one table, or of one test of the user's.
import { type Content, html, type Markup } from '../../base/html/markup.js';
import { table as htmlTable } from '../../base/html/page.js';
import type { Graph, GraphSql, GraphTable, GraphTest } from './model.js';
import { readersOf } from './trace.js';
import { edgeNotes, resultOf, rowsOf } from './wording.js';

export const linkTo = (name: string): string => `#${encodeURIComponent(name)}`;

export const nameOfTest = ({ name }: GraphTest): string => `tests.${name}`;

/** The class that colours a test's result. */
export function toneOf({ result, severity }: GraphTest): string {
  if (!result) return 'info';
  return result.rows === 0 ? 'good' : severity;
}

export const badgeOf = (test: GraphTest): Markup => html`<span class="badge ${toneOf(test)}">${resultOf(test)}</span>`;

const code = (text: string): Markup => html`<pre tabindex="0"><code>${text.trim()}</code></pre>`;

const links = (title: string, classes: string, names: string[]): Content =>
  names.length > 0 &&
  html`<h3>${title}</h3><p class="links ${classes}">${names.map((name) => html`<a href="${linkTo(name)}">${name}</a> `)}</p>`;

function firstRowsOf({ result }: GraphTest): Content {
  const [first] = result?.firstRows ?? [];
  if (!result || !first) return undefined;
  const columns = Object.keys(first).map((title) => ({ title, cell: (row: typeof first) => row[title] }));
  return html`<p class="soft">${result.rows > result.firstRows.length ? 'Its first rows' : 'Its rows'}:</p>${htmlTable(result.firstRows, columns)}`;
}

const testBody = (test: GraphTest): Markup => html`<p>${test.about}</p>
<p class="soft">Severity: ${test.severity}${test.file && html` · <code>${test.file}</code>`}</p>
${firstRowsOf(test)}${code(test.sql)}`;

const foldedTest = (test: GraphTest): Markup =>
  html`<details><summary><code>${test.name}</code> ${test.kind === 'own' && 'yours '}${badgeOf(test)}</summary>${testBody(test)}</details>`;

const sqlOf = ({ file, text, replaces }: GraphSql): Markup =>
  html`<p class="soft"><code>${file}</code>${replaces && html`, in place of <code>${replaces}</code>`}</p>${code(text)}`;

function columnsOf({ columns }: GraphTable): Content {
  if (columns.length === 0) return undefined;
  return html`<h3>Columns</h3>${htmlTable(columns, [
    { title: 'Name', cell: ({ name }) => html`<code class="whole">${name}</code>` },
    { title: 'Type', cell: ({ type }) => type, classes: 'soft' },
    { title: 'Comment', cell: ({ about }) => about },
  ])}`;
}

/** `words` is what the search box looks in, besides the name. */
const article = (name: string, words: string[], body: Markup): Markup =>
  html`<article hidden data-name="${name}" data-words="${words.join(' ')}"><h2 tabindex="-1">${name}</h2>${body}</article>\n`;

export function tableDetails(graph: Graph, table: GraphTable): Markup {
  const { name, kind, about, sql, problem } = table;
  const tests = graph.tests.filter((test) => test.tables.includes(name));
  const stage = graph.stages.find((each) => each.name === table.stage);
  const rows = kind !== 'file' && html` · ${rowsOf(table) || 'no row count'}`;
  const state = table.state !== 'current' && html` · ${table.state}${stage?.reason && `: ${stage.reason}`}`;
  return article(
    name,
    [about, ...table.columns.map((column) => column.name)],
    html`<p class="soft">A ${kind} of the stage ${table.stage}${rows}${state}</p>
<p>${about}</p>
${problem && html`<p class="note">${problem}</p>`}
${links('Made from', 'upstream', table.madeFrom)}
${links('Read by', 'downstream', readersOf(graph.tables, name))}
${edgeNotes(graph, table).map((note) => html`<p class="soft">${note}</p>`)}
${tests.length > 0 && html`<h3>Tests</h3>${tests.map(foldedTest)}`}
${columnsOf(table)}
${sql.length > 0 && html`<h3>SQL</h3>${sql.map(sqlOf)}`}`,
  );
}

export const testDetails = (test: GraphTest): Markup =>
  article(
    nameOfTest(test),
    [test.about],
    html`<p>${badgeOf(test)}</p>${links('Reads', 'upstream', test.tables)}${testBody(test)}`,
  );
