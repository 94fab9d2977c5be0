-- One row per stretch of time in which no poll was answered, and that touches the days from $first to $last,
-- by the clocks of $time_zone.
-- Nullable: none
-- Runs after: realtime/views.sql

select
    strftime(from_time, '%Y-%m-%dT%H:%M:%SZ') as "from",
    strftime(to_time, '%Y-%m-%dT%H:%M:%SZ') as "to",
    minutes
from observations.gaps
where timezone($time_zone::varchar, to_time)::date >= $first::date
    and timezone($time_zone::varchar, from_time)::date <= $last::date
order by from_time
