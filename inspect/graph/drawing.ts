// Draws the graph as SVG. Each box is a link to its details, and the user's tests are boxes too.
import { html, type Markup } from '../../base/html/markup.js';
import { withoutStore } from '../../base/table-definitions.js';
import { linkTo, nameOfTest, toneOf } from './details.js';
import { BOX_HEIGHT, type Box, type Edge, type Layout, layOut, type Point } from './layout.js';
import type { Graph, GraphTable, GraphTest } from './model.js';
import { resultOf, rowsOf } from './wording.js';

interface Drawn extends Box {
  label: string;
  caption: string;
  classes: string;
}

/** The text is in a monospaced font, so its width is known without a browser. */
const withWidth = (box: Omit<Drawn, 'width'>): Drawn => ({
  ...box,
  width: Math.ceil(Math.max(box.label.length * 7.3, box.caption.length * 6.1)) + 16,
});

function boxOfTable(table: GraphTable, tests: GraphTest[]): Drawn {
  const { name, stage, kind, madeFrom, sql, rows, problem } = table;
  const tones = tests.filter((test) => test.kind !== 'own' && test.tables.includes(name)).map(toneOf);
  const tone = problem ? 'error' : ['error', 'warning'].find((each) => tones.includes(each));
  const isOwn = sql.some((each) => each.isOwn);
  const caption = [kind === 'file' && 'the delivery', kind === 'view' && 'view', isOwn && 'yours', rowsOf(table)];
  return withWidth({
    name,
    stage,
    madeFrom,
    label: kind === 'file' ? name : withoutStore(name),
    caption: [...caption, table.state === 'stale' && 'stale', tone].filter(Boolean).join(' · '),
    classes: [kind, isOwn && 'own', rows === 0 && 'empty', tone].filter(Boolean).join(' '),
  });
}

const boxOfTest = (test: GraphTest): Drawn =>
  withWidth({
    name: nameOfTest(test),
    stage: test.stage,
    madeFrom: test.tables,
    label: test.name,
    caption: `test · ${resultOf(test)}`,
    classes: `test ${toneOf(test)}`,
  });

const at = (x: number, y: number): string => `${Math.round(x)} ${Math.round(y)}`;

const centreOf = ({ centres }: Layout, name: string): Point => centres.get(name) ?? { x: 0, y: 0 };

function line(layout: Layout, { from, to, bends, isImplied }: Edge): Markup {
  const start = centreOf(layout, from);
  const end = centreOf(layout, to);
  // A line runs upwards where a later file adds rows to an earlier table.
  const half = (end.y >= start.y ? BOX_HEIGHT : -BOX_HEIGHT) / 2;
  let last = { x: start.x, y: start.y + half };
  let path = `M${at(last.x, last.y)}`;
  const passes = bends.flatMap(({ x, y }) => [
    { x, y: y - half },
    { x, y: y + half },
  ]);
  for (const point of [...passes, { x: end.x, y: end.y - half }]) {
    const middle = (last.y + point.y) / 2;
    path += `C${at(last.x, middle)} ${at(point.x, middle)} ${at(point.x, point.y)}`;
    last = point;
  }
  return html`<path class="edge${isImplied && ' implied'}" data-from="${from}" data-to="${to}" d="${path}"/>\n`;
}

function box(layout: Layout, { name, label, caption, classes, width }: Drawn): Markup {
  const { x, y } = centreOf(layout, name);
  return html`<a class="box ${classes}" href="${linkTo(name)}" data-name="${name}" aria-label="${name} ${caption}">
<g transform="translate(${at(x, y)})"><title>${name}</title>
<rect x="${-width / 2}" y="${-BOX_HEIGHT / 2}" width="${width}" height="${BOX_HEIGHT}" rx="${classes.startsWith('test') ? 16 : 5}"/>
<text y="${caption ? -2 : 4}">${label}</text><text class="caption" y="12">${caption}</text></g></a>\n`;
}

export function drawing({ tables, tests, stages }: Graph): Markup {
  const order = stages.map(({ name }) => name);
  const boxes = [
    ...tables.map((table) => boxOfTable(table, tests)),
    ...tests.filter(({ kind }) => kind === 'own').map(boxOfTest),
  ].sort((a, b) => order.indexOf(a.stage) - order.indexOf(b.stage));
  const layout = layOut(boxes);
  const { width, height } = layout;
  const bands = layout.bands.map(
    (band) => html`<rect class="band" y="${band.top}" width="${width}" height="${band.height}" rx="8"/>\n`,
  );
  const headings = layout.bands.map(({ stage, top }) => {
    const state = stages.find(({ name }) => name === stage)?.state;
    return html`<text class="stage" x="12" y="${top + 21}">${stage} <tspan>${state !== 'current' && state}</tspan></text>\n`;
  });
  // The Tab key goes through the boxes in the order in which they are seen.
  const place = ({ name }: Box): number => centreOf(layout, name).y * width + centreOf(layout, name).x;
  boxes.sort((a, b) => place(a) - place(b));
  return html`<svg viewBox="0 0 ${at(width, height)}" role="group" aria-label="The tables, by stage">
<marker id="arrow" viewBox="0 0 6 6" refX="6" refY="3" markerWidth="7" markerHeight="7" markerUnits="userSpaceOnUse" orient="auto"><path d="M0 0L6 3L0 6z"/></marker>
${bands}${layout.edges.map((edge) => line(layout, edge))}${headings}${boxes.map((each) => box(layout, each))}</svg>`;
}
