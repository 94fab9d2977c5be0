// Sums up what `compareTimetables` found.
// That has compared two timetables, the old side and the new, and left its results in the database.
import type { Database } from '../../base/database.js';
import { foldDates } from '../../base/dates.js';
import type { DifferenceSummary, Kind, SideSummary } from './difference.js';

/** What a comparison knows of a side. It does not know where the side was read from. */
type ComparedSide = Omit<SideSummary, 'path' | 'unusable'>;

export type Compared = Omit<DifferenceSummary, 'old' | 'new'> & Record<'old' | 'new', ComparedSide>;

async function sideOf(database: Database, side: string): Promise<ComparedSide> {
  const row = await database.rowOf('timetable/compare/results/side_summary.sql', { side });
  return {
    journeys: row.journeys,
    firstDate: row.first_date ?? undefined,
    lastDate: row.last_date ?? undefined,
    uncovered: { journeys: row.uncovered_journeys, dates: foldDates(row.uncovered_dates) },
  };
}

/** The fields that could not be compared, since one side does not say what their value is. */
const UNKNOWN_FIELDS = 'select distinct field from memory.object_changes where not is_known order by all';

export async function summaryOf(database: Database): Promise<Compared> {
  const objects = await database.rowsOf('timetable/compare/results/changed_objects.sql');
  const byDate = await database.rowsOf('timetable/compare/results/by_date.sql');
  const commonDates = await database.rowOf('timetable/compare/results/common_dates.sql');
  const overlaps = commonDates.total > 0;
  const total = (kind: Kind): number => byDate.reduce((sum, tally) => sum + tally[kind], 0);
  return {
    isSame: overlaps && byDate.length === 0 && objects.length === 0,
    counts: {
      added: total('added'),
      removed: total('removed'),
      retimed: total('retimed'),
      rerouted: total('rerouted'),
    },
    detailCounts: { moved: total('moved'), altered: total('altered') },
    overlaps,
    old: await sideOf(database, 'old'),
    new: await sideOf(database, 'new'),
    byOperator: await database.rowsOf('timetable/compare/results/by_operator.sql'),
    byStop: await database.rowsOf('timetable/compare/results/by_stop.sql'),
    byDate,
    objects,
    notCompared: await database.texts(UNKNOWN_FIELDS),
  };
}
