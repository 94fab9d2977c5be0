-- One row per date from $first to $last, and what the dumps up to the position $position cover of it.
-- Dates and times are on the clocks of $time_zone. A position is a dump's place in time, from 1.
-- Nullable: starts, ends, doubted_dump
-- Runs after: archive/history/coverage.sql

select
    date,
    is_whole is not null as has_dump,
    starts,
    ends,
    has_gap is true as has_gap,
    coalesce(missing, []) as missing,
    doubted_dump
from (select unnest(generate_series($first::date, $last::date, interval 1 day))::date as date)
left join history_coverage($position::bigint, $time_zone::varchar) using (date)
order by date
