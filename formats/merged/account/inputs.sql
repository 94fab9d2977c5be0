-- One row per input of a merge, in order, with its own dates and what is known of its stops in the merged timetable.
-- input_days has each input's dates, and stop_inputs its quays.
-- Nullable: none

with spans as (
    select
        input,
        count(distinct date) as dates,
        min(date) as firstDate,
        max(date) as lastDate
    from target.input_days
    group by all
),

served as (
    select
        input,
        count(*) as quays,
        count(*) filter (latitude is null) as unplaced
    from target.stop_inputs
    join target.stops on id = stop_id
    group by all
)

select
    input as name,
    dates,
    firstDate,
    lastDate,
    coalesce(quays, 0) as stops,
    coalesce(unplaced, 0) as stopsWithoutPosition
from spans
join source.merged_inputs on file = input
left join served using (input)
order by position
