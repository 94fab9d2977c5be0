-- One row: the first and last of the `departures` that a dump of the time $time can be trusted to have listed all
-- between. A stray row must not stretch that.
-- At the start, a stray is past, and is on a lone date or has few others soon after it.
-- So is a thin date that only one or two airports have, as from an old file.
-- A holiday is thin too, but at many airports.
-- At the end, it is on a date that has only a handful.

with days as materialized (
    select
        day,
        total,
        origins,
        median(total) over () as usual,
        lead(day) over (order by day) = day + 1 as has_next
    from (
        select
            departs_at::date as day,
            count(*) as total,
            count(distinct origin) as origins
        from departures
        group by all
    )
),

early as (
    select
        departs_at,
        total,
        origins,
        usual,
        has_next,
        count(*) over (order by departs_at range between current row and interval 3 hour following) as company
    from departures
    join days on day = departs_at::date
    where departs_at < $time::timestamp + interval 3 hour
),

start as (
    select
        least(
            (
                select min(departs_at)
                from early
                where if(
                    4 * total >= usual,
                    (has_next or total > 5) and company > least(5, usual // 50),
                    has_next and total > 5 and origins > 2 and company > 1
                )
            ),
            (select min(departs_at) from departures where departs_at >= $time::timestamp)
        ) as opens
)

select
    -- A dump of the past is not all strays.
    if(2 * count(*) filter (departs_at >= opens) >= count(*), any_value(opens), min(departs_at)) as first_departure,
    max(departs_at) filter (
        departs_at::date <= (select max(day) from days where total > least(5, usual // 4))
    ) as last_departure
from departures, start
