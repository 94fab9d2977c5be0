// Finds where on a shape each stop of a trip lies.
// A stretch is the straight piece from one point of a shape to the next.
import { FlatMap, metresBetween, type Point } from '../../../base/geography.js';

/** A point of a shape, or a stop, with its shape_dist_traveled if it has one. */
export interface Marked {
  point: Point;
  distance: number | null;
}

/** A place on a shape. */
export interface Place {
  /** The index of the point where its stretch starts. */
  stretch: number;
  /** How far along that stretch it is, from 0 to 1. */
  share: number;
}

/**
 * A place costs more if the stop's shape_dist_traveled disagrees with it: this many metres for each metre beyond the
 * slack. The limit lets that decide only between places that are about as near, such as the two sides of a street.
 */
const DISTANCE_PENALTY = { slackMetres: 50, perMetre: 0.1, mostMetres: 30 };

/** The stretches of a shape, as they are seen from one stop. */
class ViewFromStop {
  private readonly map: FlatMap;

  constructor(
    private readonly shape: Marked[],
    private readonly stop: Marked,
    private readonly metresPerUnit: number,
  ) {
    this.map = new FlatMap(stop.point);
  }

  private pointAt(index: number): Point {
    return (this.shape[index] as Marked).point;
  }

  /** How far along a stretch it is nearest to the stop. */
  nearestShare(stretch: number): number {
    return this.map.nearestShare(this.pointAt(stretch), this.pointAt(stretch + 1));
  }

  /** How badly a place on a stretch suits the stop: the metres between them, plus any penalty. */
  cost(stretch: number, share: number): number {
    const metres = this.map.metresTo(this.pointAt(stretch), this.pointAt(stretch + 1), share);
    if (this.stop.distance === null || !this.metresPerUnit) return metres;
    const along = (this.shape[stretch]?.distance ?? 0) * (1 - share) + (this.shape[stretch + 1]?.distance ?? 0) * share;
    const excess = Math.abs(along - this.stop.distance) * this.metresPerUnit - DISTANCE_PENALTY.slackMetres;
    return metres + Math.min(DISTANCE_PENALTY.mostMetres, Math.max(0, excess) * DISTANCE_PENALTY.perMetre);
  }
}

/** GTFS does not name the unit of shape_dist_traveled, so it is told from the shape's length. 0 if it cannot be. */
function metresPerUnitOf(shape: Marked[]): number {
  const units = (shape.at(-1)?.distance ?? 0) - (shape[0]?.distance ?? 0);
  if (units <= 0 || shape.some(({ distance }) => distance === null)) return 0;
  let metres = 0;
  for (const [index, { point }] of shape.entries()) metres += metresBetween(shape[index - 1]?.point ?? point, point);
  return metres / units;
}

/** One way to place the first stops of a trip: the place of the latest, and how those before it are placed. */
interface Placing extends Place {
  /** The total for all these stops. */
  cost: number;
  before?: Placing;
}

const NO_STOPS: Placing = { stretch: 0, share: 0, cost: 0 };

/** A placing with one more stop, unless it would be no cheaper than its `rival`. */
function extend(
  before: Placing,
  view: ViewFromStop,
  stretch: number,
  share: number,
  rival?: Placing,
): Placing | undefined {
  const cost = before.cost + view.cost(stretch, share);
  return rival && rival.cost <= cost ? undefined : { stretch, share, cost, before };
}

/**
 * Updates `cheapest`, which has for each stop the cheapest placing that ends with it, now that one more stretch may be
 * used. A stop goes where the stretch is nearest to it, unless that is behind the stop before.
 */
function addStretch(views: ViewFromStop[], stretch: number, cheapest: Placing[]): void {
  // The cheapest placing of the stops so far that uses only earlier stretches.
  let onEarlier: Placing | undefined = NO_STOPS;
  // The placings of the stops so far that end on this stretch, in order of rising share and falling cost. A dearer one
  // is kept if it ends sooner, since it leaves more room for the next stops. There is seldom more than one.
  let onThis: Placing[] = [];
  for (let index = 0; index < views.length; index++) {
    const view = views[index] as ViewFromStop;
    const nearest = view.nearestShare(stretch);
    // Of the placings that leave room for this stop at its nearest place, only the cheapest matters.
    let withRoom: Placing | undefined = onEarlier;
    for (const placing of onThis) if (placing.share <= nearest) withRoom = placing;
    onEarlier = cheapest[index];
    const atNearest = withRoom && extend(withRoom, view, stretch, nearest, onEarlier);
    const extended = atNearest ? [atNearest] : [];
    if (atNearest) cheapest[index] = atNearest;
    // The others push this stop on to where they end.
    for (const before of onThis) {
      const pushed = before.share > nearest && extend(before, view, stretch, before.share, cheapest[index]);
      if (!pushed) continue;
      extended.push(pushed);
      cheapest[index] = pushed;
    }
    onThis = extended;
  }
}

/**
 * The place of each stop. They are chosen together, in order and at the least total cost, so a street that is passed
 * twice is no trouble.
 */
export function placeStops(shape: Marked[], stops: Marked[]): Place[] {
  const metresPerUnit = metresPerUnitOf(shape);
  const views = stops.map((stop) => new ViewFromStop(shape, stop, metresPerUnit));
  const cheapest: Placing[] = [];
  for (let stretch = 0; stretch < shape.length - 1; stretch++) addStretch(views, stretch, cheapest);
  const places: Place[] = [];
  for (let placing = cheapest.at(-1); placing?.before; placing = placing.before)
    places.push({ stretch: placing.stretch, share: placing.share });
  return places.reverse();
}
