-- One row: the dump's latest timestamp, in UTC, but never later than $now.
-- Clocks may differ by a little, so only a timestamp more than an hour ahead of ours is left out as wrong.
-- A dump without timestamps has the time of its timetable.
-- dump_files has each file's own timestamp as text, which feed_instant parses.
-- Nullable: none

with times as (
    select target.feed_instant(feed_time) as time
    from source.dump_files
),

latest as (
    select coalesce(max(time), (select published_at from target.dataset)) as time
    from times
    where time <= $now::timestamp + interval 1 hour
)

select least($now::timestamp, time)::timestamp_s::varchar as feed_time
from latest
