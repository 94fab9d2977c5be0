-- One row per dump and airline, with the legs from $first to $last that are in doubt since that dump.
-- They are counted as they were known after the dump at $position, which is its place in time, from 1.
-- Nullable: none
-- Runs after: archive/history/views.sql

select
    dump as since,
    airline,
    count(*) as legs
from history_at($position::bigint)
join history_dumps on history_dumps.position = seen_at
where status = 'in_doubt'
    and date between $first::date and $last::date
group by dump, airline, seen_at
order by seen_at, legs desc, airline
