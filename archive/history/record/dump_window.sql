-- One row: the dump's window, which is the time in which it can be trusted to list every departure.
-- A feed may have a few stray rows from long before or after the others, and those must not stretch the window.
-- `departures` has the time and origin of each departure in the dump, and `facts` has the dump's own time.
-- Runs after: archive/history/record/facts_table.sql, archive/history/record/departures.sql

with day_counts as (
    select
        departs_at::date as day,
        count(*) as total,
        count(distinct origin) as origins
    from departures
    group by all
),

days as materialized (
    select
        *,
        median(total) over () as usual,
        lead(day) over (order by day) = day + 1 as has_next_day
    from day_counts
),

-- Only a departure from before the dump's own time can be a stray at the start.
early as (
    select
        departs_at,
        total,
        origins,
        usual,
        has_next_day,
        count(*) over (order by departs_at range between current row and interval 3 hour following) as soon_after
    from departures
    join days on day = departs_at::date
    where departs_at < (select dump_time from facts) + interval 3 hour
),

-- On a date with at least a quarter of the usual flights, a stray is on a lone date or has few others soon after it.
-- A thinner date counts only if several airports have it, as on a holiday. One or two suggest an old file.
trusted_early as (
    from early
    where if(
        4 * total >= usual,
        (has_next_day or total > 5) and soon_after > least(5, usual // 50),
        has_next_day and total > 5 and origins > 2 and soon_after > 1
    )
),

-- At the end, a stray is on a date that has only a handful of departures.
bounds as (
    select
        least(
            (select min(departs_at) from trusted_early),
            (select min(departs_at) from departures where departs_at >= (select dump_time from facts))
        ) as opens,
        (select max(day) from days where total > least(5, usual // 4)) as last_day
)

select
    -- If most departures would be strays, this is a dump of the past, and all of them count.
    if(2 * count(*) filter (departs_at >= opens) >= count(*), any_value(opens), min(departs_at)) as first_departure,
    max(departs_at) filter (departs_at::date <= last_day) as last_departure
from departures, bounds
