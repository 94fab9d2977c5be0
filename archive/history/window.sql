-- One row: the first and last of the `departures` that a dump of the time $time can be trusted to have listed all between.
-- A stray row must not stretch that. At the start, a stray is past, and is on a thin or lone date or has few others soon after it.
-- At the end, it is on a date that has only a handful.

with days as materialized (
    select day, total, median(total) over () as usual, lead(day) over (order by day) = day + 1 as has_next
    from (select departs_at::date as day, count(*) as total from departures group by all)
),

early as (
    select departs_at, total, usual, has_next, count(*) over (order by departs_at range between current row and interval 3 hour following) as company
    from departures
    join days on day = departs_at::date
    where departs_at < $time::timestamp + interval 3 hour
),

start as (
    select least(
        (select min(departs_at) from early where 4 * total >= usual and (has_next or total > 5) and company > least(5, usual // 50)),
        (select min(departs_at) from departures where departs_at >= $time::timestamp)
    ) as opens
)

select
    -- A dump of the past is not all strays.
    if(2 * count(*) filter (departs_at >= opens) >= count(*), any_value(opens), min(departs_at)) as first_departure,
    max(departs_at) filter (departs_at::date <= (select max(day) from days where total > least(5, usual // 4))) as last_departure
from departures, start
