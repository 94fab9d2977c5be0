import { existsSync } from 'node:fs';
import { clockTime, foldDates } from '../base/dates.js';
import { groupBy } from '../base/grouping.js';
import { withStores } from '../pipeline/stores.js';
import { deliveryIn, FILES, Workspace } from '../pipeline/workspace.js';
import { type ReadDelivery, readDelivery } from '../stages/import/read-delivery.js';
import { type Change, compareTimetables, KINDS, type Kind } from '../timetable/compare.js';
import { datedTimetable, type Trip } from '../timetable/dated.js';
import { readTimetable } from '../timetable/read.js';
import { refuseStale } from './freshness.js';

export interface Call {
  stop: string;
  arrival?: string;
  departure?: string;
}

/** One change, with all the dates that it is made on. */
export interface FoldedChange {
  kind: Kind;
  code: string | null;
  before?: Call[];
  after?: Call[];
  days: number;
  dates: string[];
}

interface Side {
  path: string;
  journeys: number;
  firstDate?: string;
  lastDate?: string;
  /** What runs on dates that the other side does not cover. */
  uncovered: { journeys: number; dates: string[] };
  unusable: Record<string, number>;
}

export interface Difference {
  /** In dated journeys. */
  counts: Record<Kind, number>;
  /** False if the two have no dates in common, so that nothing could be compared. */
  overlaps: boolean;
  old: Side;
  new: Side;
  lines: { id: string; name: string; changes: FoldedChange[] }[];
}

async function readSide(path: string): Promise<ReadDelivery> {
  const workspace = new Workspace(path);
  if (!existsSync(workspace.path(FILES.source))) return readDelivery(deliveryIn(path));
  await refuseStale(workspace);
  return {
    ...(await withStores(workspace, async (database) => datedTimetable(await readTimetable(database)))),
    unusable: {},
  };
}

function callsOf({ stops, times }: Trip): Call[] {
  const time = (index: number): string | undefined =>
    times[index] === undefined ? undefined : clockTime(times[index]).replace(/:00$/, '');
  return stops.map((stop, index) => ({ stop, arrival: time(2 * index - 1), departure: time(2 * index) }));
}

const datesOf = (changes: Change[]): string[] => foldDates([...new Set(changes.map(({ date }) => date))]);
const lineOf = ({ before, after }: Change): Trip['line'] => ((after ?? before) as Trip).line;

const folded = (changes: Change[]): FoldedChange[] =>
  [...groupBy(changes, ({ before, after }) => `${before?.key} ${after?.key}`).values()].map((same) => {
    const [{ kind, before, after }] = same as [Change];
    return {
      kind,
      code: (after ?? before)?.code ?? null,
      before: before && callsOf(before),
      after: after && callsOf(after),
      days: same.length,
      dates: datesOf(same),
    };
  });

/** Compares two deliveries or workspaces by dated journey. */
export async function difference(oldPath: string, newPath: string): Promise<Difference> {
  const [old, current] = [await readSide(oldPath), await readSide(newPath)];
  const all = compareTimetables(old, current);
  const changes = all.filter(({ isCovered }) => isCovered);
  const side = (path: string, { trips, span, unusable }: ReadDelivery, kind: Kind): Side => {
    const uncovered = all.filter((change) => !change.isCovered && change.kind === kind);
    const journeys = [...trips.values()].reduce((total, { length }) => total + length, 0);
    return {
      path,
      journeys,
      firstDate: span?.[0],
      lastDate: span?.[1],
      uncovered: { journeys: uncovered.length, dates: datesOf(uncovered) },
      unusable,
    };
  };
  const lines = [...groupBy(changes, (change) => lineOf(change).id).values()].map((ofLine) => ({
    ...lineOf(ofLine[0] as Change),
    changes: folded(ofLine),
  }));
  return {
    counts: Object.fromEntries(
      KINDS.map((kind) => [kind, changes.filter((change) => change.kind === kind).length]),
    ) as Record<Kind, number>,
    overlaps: Boolean(old.span && current.span && old.span[0] <= current.span[1] && current.span[0] <= old.span[1]),
    old: side(oldPath, old, 'removed'),
    new: side(newPath, current, 'added'),
    lines: lines.sort((a, b) => (a.id < b.id ? -1 : 1)),
  };
}
