// The page of the graph: the drawing, with the details of the chosen table beside it. It is one file, and loads nothing.
import { type Content, html, Markup } from '../../base/html/markup.js';
import { asset, page } from '../../base/html/page.js';
import { formatNamed } from '../../formats/formats.js';
import { badgeOf, linkTo, nameOfTest, tableDetails, testDetails } from './details.js';
import { drawing } from './drawing.js';
import type { Graph, GraphTest } from './model.js';
import { countsNotes } from './wording.js';

function testList(title: string, tests: GraphTest[]): Content {
  const placeOf = (test: GraphTest): string => (test.kind === 'own' ? nameOfTest(test) : (test.tables[0] ?? ''));
  const items = tests.map((test) => html`<p><a href="${linkTo(placeOf(test))}">${test.name}</a> ${badgeOf(test)}</p>`);
  return tests.length > 0 && html`<h3>${title}</h3>${items}`;
}

function introduction({ tests }: Graph): Markup {
  const yours = tests.filter(({ kind }) => kind === 'own');
  const raised = tests.filter(({ kind, result }) => kind !== 'own' && result?.rows);
  return html`<div id="introduction"><h2>Choose a table</h2>
<p>The drawing then lights up <b class="upstream">what it is made from</b> and <b class="downstream">what is made from it</b>.</p>
<p class="soft">Where a longer path joins the same two tables, their direct line is hidden until you choose one of them.</p>
<p class="soft wide">Keys: / searches, Tab and the arrows move, Enter chooses, and Esc clears the choice.</p>
${testList('Your tests', yours)}${testList("rutefly's tests that found rows", raised)}</div>`;
}

export function graphPage(graph: Graph): string {
  const { tables, tests, counts, feed } = graph;
  const input = `${formatNamed(graph.format).title}${feed ? `, ${feed} feed` : ''}`;
  const tone = counts.error ? 'error' : counts.isStale && 'warning';
  const body = html`<style>${new Markup(asset('inspect/graph/page.css'))}</style>
<header class="${tone}"><h1>Tables <span class="soft">${input}</span></h1>
${countsNotes(graph).map((note) => html`<p>${note}</p>`)}</header>
<div id="tools">
<input id="search" type="search" placeholder="Table or column" aria-label="Search tables and columns">
<button id="smaller" aria-label="Zoom out">−</button><button id="larger" aria-label="Zoom in">+</button><button id="fit">Fit</button>
<p id="matches" class="links" role="status"></p>
</div>
<div id="drawing" data-start="${graph.trace?.table}">${drawing(graph)}</div>
<section id="details" aria-label="Details"><button id="close" hidden>Close</button>${introduction(graph)}
${tables.map((table) => tableDetails(graph, table))}${tests.filter(({ kind }) => kind === 'own').map(testDetails)}</section>`;
  return page(`Tables: ${input}`, body, asset('inspect/graph/page-script.js'));
}
