// `diff` of two backfills' workspaces: compares the two deliveries of each dump, and sums what differs.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type DumpResult, folderOf, readResults } from '../archive/backfill/results.js';
import { digestFile } from '../base/digest.js';
import { groupBy } from '../base/grouping.js';
import type { Invocation } from '../pipeline/invocation.js';
import { Workspace } from '../pipeline/workspace.js';
import {
  DETAIL_KINDS,
  type DifferenceSummary,
  type DumpDifference,
  KINDS,
  type SideSummary,
  type Tally,
} from '../timetable/compare/difference.js';
import { isFromHistory } from './past.js';

/** Compares two deliveries. It gives nothing if the user's filter chooses no journey of either. */
export type CompareFiles = (oldPath: string, newPath: string) => Promise<DifferenceSummary | undefined>;

export function isBackfill(path: string): boolean {
  const workspace = new Workspace(path);
  return existsSync(workspace.deliveries) && isFromHistory(workspace);
}

function sums<Key extends string>(keys: readonly Key[], rows: Record<Key, number>[]): Record<Key, number> {
  const totals = keys.map((key) => [key, rows.reduce((sum, row) => sum + row[key], 0)]);
  return Object.fromEntries(totals);
}

const NO_CHANGES = { counts: sums(KINDS, []), detailCounts: sums(DETAIL_KINDS, []), objects: 0, total: 0 };

/** Both deliveries are of one dump, so a journey on a date that only one of them has is added or removed. */
function changesIn(found: DifferenceSummary): typeof NO_CHANGES {
  const { detailCounts, objects } = found;
  const counts = { ...found.counts };
  counts.added += found.new.uncovered.journeys;
  counts.removed += found.old.uncovered.journeys;
  const total = Object.values({ ...counts, ...detailCounts }).reduce((sum, count) => sum + count, objects.length);
  return { counts, detailCounts, objects: objects.length, total };
}

const deliveryOf = (work: string, dump: string): string => join(folderOf(work, dump), 'netex.zip');

/** Why a workspace has no current delivery of a dump, if it has none. */
function lackIn(work: string, dump: string, result?: DumpResult): string | undefined {
  if (!result) return `${work} does not have it`;
  if (result.failure) return `it failed in ${work}`;
  return existsSync(deliveryOf(work, dump)) ? undefined : `its delivery in ${work} is missing`;
}

const summedTallies = (tallies: Tally[]): Tally[] =>
  [...groupBy(tallies, ({ id }) => id).values()].map((own) => ({
    ...(own[0] as Tally),
    ...sums([...KINDS, ...DETAIL_KINDS, 'total'], own),
  }));

const mostFirst = (tallies: Tally[]): Tally[] => summedTallies(tallies).sort((a, b) => b.total - a.total);

function sideOf(path: string, results: Map<string, DumpResult>): SideSummary {
  const journeys = [...results.values()].reduce((sum, { summary }) => sum + (summary?.datedJourneys ?? 0), 0);
  return { path, journeys, uncovered: { journeys: 0, dates: [] }, unusable: {} };
}

export async function compareBackfills(
  { observer }: Invocation,
  works: { old: string; new: string },
  compareFiles: CompareFiles,
): Promise<DifferenceSummary> {
  const oldResults = readResults(works.old);
  const newResults = readResults(works.new);
  const names = [...new Set([...oldResults.keys(), ...newResults.keys()])].sort();
  const summaries: DifferenceSummary[] = [];

  async function compareDump(dump: string): Promise<DumpDifference> {
    const oldResult = oldResults.get(dump);
    const newResult = newResults.get(dump);
    if (oldResult?.failure && newResult?.failure)
      return { dump, isSame: true, ...NO_CHANGES, notCompared: 'it failed in both' };
    const lack = lackIn(works.old, dump, oldResult) ?? lackIn(works.new, dump, newResult);
    if (lack) return { dump, isSame: false, ...NO_CHANGES, notCompared: lack };
    const paths = [deliveryOf(works.old, dump), deliveryOf(works.new, dump)] as const;
    const found = digestFile(paths[0]) === digestFile(paths[1]) ? undefined : await compareFiles(...paths);
    if (!found) return { dump, isSame: true, ...NO_CHANGES };
    summaries.push(found);
    const changes = changesIn(found);
    return { dump, isSame: changes.total === 0, ...changes };
  }

  const dumps: DumpDifference[] = [];
  for (const name of names) {
    observer?.progress?.(`${name}, ${dumps.length + 1} of ${names.length} dumps`);
    dumps.push(await compareDump(name));
  }
  const overlaps = dumps.some(({ notCompared }) => !notCompared);
  const objects = summaries.flatMap((summary) => summary.objects);
  return {
    isSame: overlaps && dumps.every(({ isSame }) => isSame),
    counts: sums(
      KINDS,
      dumps.map(({ counts }) => counts),
    ),
    detailCounts: sums(
      DETAIL_KINDS,
      dumps.map(({ detailCounts }) => detailCounts),
    ),
    overlaps,
    old: sideOf(works.old, oldResults),
    new: sideOf(works.new, newResults),
    byOperator: mostFirst(summaries.flatMap(({ byOperator }) => byOperator)),
    byStop: mostFirst(summaries.flatMap(({ byStop }) => byStop)),
    byDate: summedTallies(summaries.flatMap(({ byDate }) => byDate)).sort((a, b) => a.id.localeCompare(b.id)),
    objects: [...new Map(objects.map((change) => [JSON.stringify(change), change])).values()],
    notCompared: [...new Set(summaries.flatMap(({ notCompared }) => notCompared))],
    dumps,
  };
}
