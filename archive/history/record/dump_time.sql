-- One row: the time of the dump in the attached stores, in UTC.
-- That is the latest timestamp of its files, unless that one is days after nearly all the others.
-- A dump without timestamps gets $date, the date in its path, or else the time of its timetable.
-- `feed_instant` parses a timestamp as the feed writes it.
-- Nullable: none

with times as (
    select target.feed_instant(feed_time) as time
    from source.dump_files
)

select
    coalesce(
        max(time) filter (time <= (select quantile_disc(time, 0.9) from times) + interval 2 day),
        $date::timestamp,
        (select published_at from target.dataset)
    ) as time
from times
