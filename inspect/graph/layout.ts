// Places the boxes of the drawing. Each stage is a band, and the bands run from top to bottom. dagre lays out each
// band, with the lines that pass through it. The input's tables stand in rows instead, since there may be dozens.
import dagre from '@dagrejs/dagre';
import { type Spot, squeeze } from './squeeze.js';

export interface Box {
  name: string;
  stage: string;
  width: number;
  madeFrom: string[];
}

export interface Point {
  x: number;
  y: number;
}

export interface Edge {
  from: string;
  to: string;
  /** Set if a longer path joins the same two boxes, so that the drawing can do without this line. */
  isImplied: boolean;
  /** Where the line passes each row of boxes on its way. */
  bends: Point[];
}

export interface Layout {
  width: number;
  height: number;
  bands: { stage: string; top: number; height: number }[];
  centres: Map<string, Point>;
  edges: Edge[];
}

export const BOX_HEIGHT = 38;
const GAP = 12;
const RANK_GAP = 34;
const LINE_GAP = 7;
const MARGIN = 16;
const HEADING = 30;
const MOST_IN_A_RANK = 14;
const LEAST_WIDTH = 860;
const WANTED_WIDTH = 1100;

function edgesOf(boxes: readonly Box[]): Edge[] {
  const edges = boxes.flatMap(({ name, madeFrom }) =>
    madeFrom.map((from): Edge => ({ from, to: name, isImplied: false, bends: [] })),
  );
  const leaving = new Map(boxes.map(({ name }) => [name, edges.filter(({ from }) => from === name)]));
  // The edges are taken out one at a time, so that tables that read each other stay joined.
  for (const edge of edges) {
    const reached = new Set([edge.from]);
    for (const name of reached)
      for (const next of leaving.get(name) ?? []) if (next !== edge && !next.isImplied) reached.add(next.to);
    edge.isImplied = reached.has(edge.to);
  }
  return edges;
}

/** One stage, laid out from the origin. */
interface Band {
  stage: string;
  /** The boxes that stand in rows above the others. */
  loose: Box[];
  centres: Map<string, Point>;
  bends: Map<Edge, Point[]>;
  width: number;
  height: number;
}

/** Points above and below a band, which stand for all earlier and all later bands. No table has such a name. */
const ABOVE = 'above';
const BELOW = 'below';

/** `edges` are those that start in the band, end in it or pass through it. */
function bandOf(stage: string, boxes: Box[], edges: Edge[], isFirst: boolean): Band {
  const isInside = (name: string): boolean => boxes.some((box) => box.name === name);
  const inner = edges.filter(({ from, to }) => isInside(from) && isInside(to));
  const isRead = ({ name }: Box): boolean => edges.some(({ from }) => from === name);
  const isAlone = ({ name }: Box): boolean => !inner.some(({ from, to }) => from === name || to === name);
  const isLoose = (box: Box): boolean => isFirst && isAlone(box) && (!isRead(box) || boxes.length > MOST_IN_A_RANK);
  // Those that are read come last, so that their lines pass behind few others.
  const loose = boxes.filter(isLoose).sort((a, b) => Number(isRead(a)) - Number(isRead(b)));
  const joined = boxes.filter((box) => !isLoose(box));
  if (joined.length === 0) return { stage, loose, centres: new Map(), bends: new Map(), width: 0, height: 0 };

  const graph = new dagre.graphlib.Graph({ multigraph: true });
  graph.setGraph({ nodesep: GAP, ranksep: RANK_GAP, edgesep: LINE_GAP });
  for (const name of [ABOVE, BELOW]) graph.setNode(name, { width: 0, height: 0 });
  for (const { name, width } of joined) {
    graph.setNode(name, { width, height: BOX_HEIGHT });
    // These two lines are not drawn. They keep each box between the two points.
    if (!edges.some(({ to }) => to === name)) graph.setEdge(ABOVE, name, { weight: 1 });
    if (!edges.some(({ from }) => from === name)) graph.setEdge(name, BELOW, { weight: 1 });
  }
  // The lines that leave a band from one table share their way, and so do those that enter it for one table.
  const wayOf = ({ from, to }: Edge): { v: string; w: string; name: string } => ({
    v: graph.hasNode(from) ? from : ABOVE,
    w: graph.hasNode(to) ? to : BELOW,
    name: graph.hasNode(from) ? from : to,
  });
  for (const edge of edges) graph.setEdge(wayOf(edge), { weight: inner.includes(edge) ? 4 : 2 });
  dagre.layout(graph);

  const centres = new Map(
    joined.map(({ name, width }) => [name, { x: graph.node(name).x, y: graph.node(name).y, width: width + GAP }]),
  );
  // A way starts and ends on a box. Its other points are, in turn, between two rows of boxes and in a row.
  for (const way of graph.edges()) {
    const label = graph.edge(way);
    const passes = label.points.slice(1, -1).filter((_: Point, index: number) => index % 2 === 1);
    label.bends = passes.map((point: Point): Spot => ({ ...point, width: LINE_GAP }));
  }
  const bends = new Map<Edge, Spot[]>(edges.map((edge) => [edge, graph.edge(wayOf(edge)).bends]));
  const width = squeeze([...centres.values(), ...new Set([...bends.values()].flat())], WANTED_WIDTH);
  return { stage, loose, centres, bends, width, height: graph.graph().height };
}

const widthOf = (row: Box[]): number => row.reduce((total, { width }) => total + width + GAP, -GAP);

function inRows(boxes: Box[], width: number): Box[][] {
  const rows: Box[][] = [];
  for (const box of boxes) {
    const last = rows.at(-1);
    if (last && widthOf([...last, box]) <= width) last.push(box);
    else rows.push([box]);
  }
  return rows;
}

/** Puts a band at the bottom of the layout so far. */
function append(layout: Layout, band: Band): void {
  const top = layout.height;
  let y = top + HEADING;
  for (const row of inRows(band.loose, layout.width - 2 * MARGIN)) {
    let x = (layout.width - widthOf(row)) / 2;
    for (const { name, width } of row) {
      layout.centres.set(name, { x: x + width / 2, y: y + BOX_HEIGHT / 2 });
      x += width + GAP;
    }
    y += BOX_HEIGHT + MARGIN;
  }
  // The room for the point above the band is partly that of the heading.
  if (band.height > 0) y -= RANK_GAP / 2;
  const moved = (point: Point): Point => ({ x: point.x + (layout.width - band.width) / 2, y: point.y + y });
  for (const [name, centre] of band.centres) layout.centres.set(name, moved(centre));
  for (const [edge, bends] of band.bends) edge.bends.push(...bends.map(moved));
  const bottom = y + band.height;
  layout.bands.push({ stage: band.stage, top, height: bottom - top });
  layout.height = bottom + GAP;
}

export function layOut(boxes: readonly Box[]): Layout {
  const edges = edgesOf(boxes);
  const stages = [...new Set(boxes.map(({ stage }) => stage))];
  const boxesOf = (stage: string): Box[] => boxes.filter((box) => box.stage === stage);
  const bandIndex = new Map(boxes.map(({ name, stage }) => [name, stages.indexOf(stage)]));
  const edgesIn = (index: number): Edge[] =>
    edges.filter(
      ({ from, to, isImplied }) =>
        !isImplied && (bandIndex.get(from) ?? 0) <= index && index <= (bandIndex.get(to) ?? 0),
    );
  const bands = stages.map((stage, index) => bandOf(stage, boxesOf(stage), edgesIn(index), index === 0));
  const width = Math.max(LEAST_WIDTH, ...[...bands, ...boxes].map((each) => each.width + 2 * MARGIN));
  const layout: Layout = { width, height: 0, bands: [], centres: new Map(), edges };
  for (const band of bands) append(layout, band);
  return layout;
}
