import type { Database } from '../../base/database.js';
import { foldDates } from '../../base/dates.js';
import {
  DETAIL_KINDS,
  type DifferenceSummary,
  KINDS,
  type Kind,
  type ObjectChange,
  type SideSummary,
  type Tally,
} from './difference.js';

const ALL_KINDS = [...KINDS, ...DETAIL_KINDS];
const BY_KIND = ALL_KINDS.map((kind) => `coalesce(sum(days) filter (kind = '${kind}'), 0) as ${kind}`).join();

const BY_OPERATOR = `
  select operator as id, max(operator_name) as name, kind, days from memory.concerned group by concerned.id, operator, kind, days`;

// Changes that share their patterns share their stops, so they are summed first.
const BY_STOP = `
  with by_patterns as (
    select kind, sum(days) as days, patterns from (
      select kind, days, {old: min(pattern_id) filter (side = 'old'), new: min(pattern_id) filter (side = 'new')} as patterns
      from memory.concerned group by id, kind, days
    ) group by all
  ), names as (
    select short_id as stop, arg_min(name, side) as name from memory.objects where kind = 'stop' group by all
  )
  select stop as id, name, kind, days from (
    select distinct kind, days, patterns, stop
    from (select *, unnest(['old', 'new']) as side, unnest([patterns.old, patterns.new]) as pattern_id from by_patterns)
    join memory.calls using (side, pattern_id)
  ) join names using (stop)`;

const BY_DATE = 'select date as id, dayname(date) as name, kind, 1 as days from memory.dated_changes';

const COMMON_DATE = `(
  select unnest(generate_series(max(first_date), min(last_date), interval 1 day))::date as day
  from memory.spans having count(first_date) = 2
) where is_chosen_date(day)`;

const tally = (database: Database, query: string, order: string): Promise<Tally[]> =>
  database.rows(
    `select id, max(name) as name, sum(days) as total, ${BY_KIND} from (${query}) group by id order by ${order}`,
  );

type Side = Omit<SideSummary, 'path' | 'unusable'>;

async function sideOf(database: Database, side: string): Promise<Side> {
  const { lone, dates, firstDate, lastDate, journeys } = await database.row<Side & { lone: number; dates: string[] }>(
    `select
      first_date as firstDate,
      last_date as lastDate,
      (select coalesce(sum(journeys * days), 0)
        from (select calendar_key, count(*) as journeys from memory.journeys where side = $side and is_chosen group by all)
        join (select calendar_key, count(*) as days from memory.days where side = $side and is_chosen_date(operating_date) group by all) using (calendar_key)
      ) as journeys,
      (select coalesce(sum(journeys), 0) from memory.uncovered where side = $side) as lone,
      array(select distinct date from memory.uncovered where side = $side order by date) as dates
    from memory.spans where side = $side`,
    { side },
  );
  const uncovered = { journeys: lone, dates: foldDates(dates) };
  return { journeys, firstDate: firstDate ?? undefined, lastDate: lastDate ?? undefined, uncovered };
}

export type Compared = Omit<DifferenceSummary, 'old' | 'new'> & Record<'old' | 'new', Side>;

/** Sums up what `compareTimetables` found. */
export async function summaryOf(database: Database): Promise<Compared> {
  const { moved, altered, ...counts } = await database.row<Record<Kind, number>>(
    `select ${BY_KIND} from memory.changes`,
  );
  const objects = await database.rows<ObjectChange>(
    'select * exclude (is_known) from memory.object_changes where is_known order by kind, id, field',
  );
  const overlaps = (await database.count(COMMON_DATE)) > 0;
  const byDate = await tally(database, BY_DATE, 'id');
  const [old, current] = [await sideOf(database, 'old'), await sideOf(database, 'new')];
  return {
    isSame: overlaps && byDate.length === 0 && objects.length === 0,
    counts,
    detailCounts: { moved, altered },
    overlaps,
    old,
    new: current,
    byOperator: await tally(database, BY_OPERATOR, 'total desc, id'),
    byStop: await tally(database, BY_STOP, 'total desc, id'),
    byDate,
    objects,
    notCompared: await database.texts(
      'select distinct field from memory.object_changes where not is_known order by all',
    ),
  };
}
