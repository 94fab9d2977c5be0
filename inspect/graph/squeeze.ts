// Narrows a layout. dagre keeps long lines straight at any cost in width, which would make an import's band several
// screens wide. This keeps its rows and their order, and moves things closer together.

/** A box, or a point of a line, by its centre. */
export interface Spot {
  x: number;
  y: number;
  /** With the room that it needs around it. */
  width: number;
}

const widthOf = (row: Spot[]): number => row.reduce((total, { width }) => total + width, 0);

/** Moves the spots so that they lie between 0 and the width that it gives: `wanted`, unless they need less or more. */
export function squeeze(spots: Spot[], wanted: number): number {
  const rows = [...new Set(spots.map(({ y }) => y))].map((y) =>
    spots.filter((spot) => spot.y === y).sort((a, b) => a.x - b.x),
  );
  const left = Math.min(...spots.map(({ x, width }) => x - width / 2));
  const before = Math.max(...spots.map(({ x, width }) => x + width / 2)) - left;
  const after = Math.max(Math.min(before, wanted), ...rows.map(widthOf));
  for (const row of rows) {
    let edge = 0;
    for (const spot of row) {
      spot.x = Math.max(((spot.x - left) * after) / before, edge + spot.width / 2);
      edge = spot.x + spot.width / 2;
    }
    edge = after;
    for (const spot of row.reverse()) {
      spot.x = Math.min(spot.x, edge - spot.width / 2);
      edge = spot.x - spot.width / 2;
    }
  }
  return after;
}
