// Draws the map in a run's HTML report as SVG, from the stops' coordinates alone.
import { radians as toRadians } from '../../base/geography.js';
import { html, type Markup } from '../../base/html/markup.js';
import type { TableRow } from '../../base/sql-files.js';

type Stop = TableRow<'target.stops'>;

/** Two stops that some journeys go straight between, by their ids. */
export interface Hop {
  a: string;
  b: string;
  datedJourneys: number;
}

const SIZE = 520;
const MARGIN = 34;
const LABEL = { perLetter: 7, gap: 13, height: 14, mostLetters: 20 };

function labelOf({ code, name }: Stop): string {
  const letters = [...(code || name)];
  if (letters.length <= LABEL.mostLetters) return letters.join('');
  return `${letters.slice(0, LABEL.mostLetters - 1).join('')}…`;
}

/** The x at which a stop's label ends. */
const endOf = ({ stop, x }: { stop: Stop; x: number }): number =>
  x + LABEL.gap + LABEL.perLetter * labelOf(stop).length;

const radians = (degrees: number | null): number => toRadians(degrees ?? 0);
/** The least and the greatest of some values. */
const span = (values: number[]): [number, number] => [
  values.reduce((a, b) => Math.min(a, b)),
  values.reduce((a, b) => Math.max(a, b)),
];

/** The stops as seen from straight above their middle, which keeps a long northern country in shape. */
function projected(stops: readonly Stop[]): { stop: Stop; x: number; y: number }[] {
  const middle = (values: number[]): number => span(values).reduce((a, b) => a + b) / 2;
  const north = middle(stops.map(({ latitude }) => radians(latitude)));
  const east = middle(stops.map(({ longitude }) => radians(longitude)));
  const points = stops.map((stop) => {
    const latitude = radians(stop.latitude);
    const longitude = radians(stop.longitude) - east;
    return {
      stop,
      x: Math.cos(latitude) * Math.sin(longitude),
      y: Math.sin(north) * Math.cos(latitude) * Math.cos(longitude) - Math.cos(north) * Math.sin(latitude),
    };
  });
  const [left, right] = span(points.map(({ x }) => x));
  const [top, bottom] = span(points.map(({ y }) => y));
  const scale = SIZE / Math.max(right - left, bottom - top, 1e-9);
  return points.map(({ stop, x, y }) => ({
    stop,
    x: Math.round(MARGIN + (x - left) * scale),
    y: Math.round(MARGIN / 2 + (y - top) * scale),
  }));
}

/** Busier hops are drawn thicker. The busiest stops are labelled first, and a label that would overlap is left out. */
export function routeMap(stops: readonly Stop[], hops: readonly Hop[]): Markup {
  if (stops.length === 0) return html`<p class="soft">No stop has coordinates.</p>`;
  const points = projected(stops);
  const byId = new Map(points.map((point) => [point.stop.id, point]));
  const [, busiest] = span([1, ...hops.map(({ datedJourneys }) => datedJourneys)]);
  const traffic = new Map<string, number>();
  for (const { a, b, datedJourneys } of hops)
    for (const id of [a, b]) traffic.set(id, (traffic.get(id) ?? 0) + datedJourneys);

  const labelled: typeof points = [];
  for (const point of points.toSorted((p, q) => (traffic.get(q.stop.id) ?? 0) - (traffic.get(p.stop.id) ?? 0))) {
    const isClear = (other: typeof point): boolean =>
      Math.abs(other.y - point.y) > LABEL.height || other.x > endOf(point) || point.x > endOf(other);
    if (labelled.every(isClear)) labelled.push(point);
  }
  const lines = hops.map(({ a, b, datedJourneys }) => {
    const from = byId.get(a);
    const to = byId.get(b);
    const width = (0.6 + 3.4 * Math.sqrt(datedJourneys / busiest)).toFixed(1);
    return from && to && html`<line x1="${from.x}" y1="${from.y}" x2="${to.x}" y2="${to.y}" stroke-width="${width}"/>`;
  });
  const [, right] = span([...points.map(({ x }) => x + MARGIN), ...labelled.map(endOf)]);
  const [, bottom] = span(points.map(({ y }) => y));
  return html`<svg class="map" viewBox="0 0 ${right} ${bottom + MARGIN / 2}" role="img" aria-label="Route map">${lines}
${points.map(({ stop, x, y }) => html`<circle cx="${x}" cy="${y}" r="2.5"><title>${stop.name}</title></circle>`)}
${labelled.map(({ stop, x, y }) => html`<text x="${x + 5}" y="${y + 4}">${labelOf(stop)}</text>`)}</svg>`;
}
