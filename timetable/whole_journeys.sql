-- The timetable has what every writer needs: one dataset row, and journeys that each have a date, and one passing time
-- for each stop of their pattern.
-- Nullable: none

with calls as (
    select
        journey_id as id,
        count(*) as calls,
        min(position) as first_call,
        max(position) as last_call,
        count(coalesce(arrival, departure)) as timed_calls
    from target.passing_times
    group by all
),

stops as (
    select
        pattern_id,
        count(*) as stops,
        min(position) as first_stop,
        max(position) as last_stop
    from target.pattern_stops
    group by all
),

judged as (
    select
        id,
        case
            when id not in (select journey_id from target.journey_day_types)
                then 'has no day type in target.journey_day_types'
            when (stops >= 2 and first_stop = 1 and last_stop = stops) is not true
                then 'has a pattern whose stops in target.pattern_stops are not two or more, counted from 1'
            when (first_call = 1 and last_call = stops and timed_calls = stops and calls = stops) is not true
                then 'does not have a time in target.passing_times for each stop of its pattern'
        end as fault
    from target.journeys
    left join calls using (id)
    left join stops using (pattern_id)
)

select concat('The journey ', id, ' ', fault, '.') as message
from judged
where fault is not null

union all

select 'target.journeys has no row, and a timetable cannot be empty.'
where not exists (from target.journeys)

union all

select concat('target.dataset has ', count(*), ' rows, and must have one.')
from target.dataset
having count(*) != 1
order by message
