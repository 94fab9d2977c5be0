-- One row per pair of an old and a new dated journey that are alike in the way that this round asks.
-- Of two sides' journeys in time order, each of the fewer takes its nearest, but no two the same and none out of order.

with candidates as not materialized (
    select
        journey,
        unpaired.side,
        date,
        start,
        likenesses[getvariable('round')] as likeness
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

wishes as (
    select
        *,
        passed + if(gap_behind is null or gap_ahead < gap_behind, 1, 0) - place as skip
    from neighbours
    where is_few
),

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
    getvariable('round') as round
from choices
join (from placed where not is_few) as many using (date, likeness, place)
