-- One round in which `diff` finds out which journeys of the old timetable have become which of the new.
-- Moves from memory.unpaired to memory.pairs the old and new dated journeys that are alike in the way that this $round
-- asks, such as having the same public code and stops. A journey's `likenesses` has a hash of that for each round, and
-- its `start` is the second of the day at which it leaves.
--
-- Several journeys may be alike. If the old side has 07:00, 08:00 and 09:00 and the new side only 08:05, then 08:05 is
-- paired with 08:00. Each journey of the side that has fewer takes the nearest in time on the other side, but no two
-- take the same, and the pairs keep their order in time.
-- Runs after: timetable/compare/unpaired.sql

insert into memory.pairs by name
with candidates as not materialized (
    select
        journey,
        unpaired.side,
        date,
        start,
        likenesses[$round::integer] as likeness
    from memory.unpaired
    join memory.journeys using (journey)
),

sizes as materialized (
    select
        date,
        likeness,
        count(*) filter (side = 'old') as olds,
        count(*) filter (side = 'new') as news
    from candidates
    group by all
    having olds > 0
        and news > 0
),

-- `is_few` marks the side that has fewer, `spare` is how many more the other has, and `place` counts in time order.
placed as materialized (
    select
        journey,
        date,
        likeness,
        start,
        side = 'old' as is_old,
        is_old = (olds <= news) as is_few,
        abs(olds - news) as spare,
        row_number() over (partition by date, likeness, is_old order by start, journey) as place
    from candidates
    join sizes using (date, likeness)
),

-- `passed` is how many of the other side's journeys leave no later than this one.
neighbours as (
    select
        *,
        count(*) filter (not is_few) over behind as passed,
        start - max(start) filter (not is_few) over behind as gap_behind,
        min(start) filter (not is_few) over ahead - start as gap_ahead
    from placed
    where spare > 0
    window
        behind as (partition by date, likeness order by start, is_few, place rows unbounded preceding),
        ahead as (
            partition by date, likeness
            order by start, is_few, place
            rows between current row and unbounded following
        )
),

-- `skip` is how many of the other side's journeys must stay unpaired before this one, for it to get its nearest.
wishes as (
    select
        *,
        passed + if(gap_behind is null or gap_ahead < gap_behind, 1, 0) - place as skip
    from neighbours
    where is_few
),

-- Here `place` is that of the partner. A journey skips as many as any before it did, and never more than are spare.
choices as (
    select
        journey,
        date,
        likeness,
        is_old,
        place + least(spare, greatest(0, max(skip) over (partition by date, likeness order by place))) as place
    from wishes

    union all

    select
        journey,
        date,
        likeness,
        is_old,
        place
    from placed
    where is_few
        and spare = 0
)

select
    date,
    if(choices.is_old, choices.journey, many.journey) as old_journey,
    if(choices.is_old, many.journey, choices.journey) as new_journey,
    $round::integer as round
from choices
join (from placed where not is_few) as many using (date, likeness, place);

delete from memory.unpaired
where (journey, date) in (
    select (unnest([old_journey, new_journey]), date)
    from memory.pairs
    where round = $round::integer
);
