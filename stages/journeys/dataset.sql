-- One row for the timetable. Its timestamp is the feed's latest, never the clock's, so a rerun gives the same bytes.

with dump as (
    select
        max(target.feed_instant(feed_time)) as latest_feed_time,
        bool_or(is_synthetic) as is_synthetic
    from source.dump_files
)

select
    codespace,
    (select code from source.authority) as participant,
    time_zone,
    'no' as language,
    coalesce(latest_feed_time, (select min(departs_at) from target.chains)) as published_at,
    is_synthetic
from dump
cross join target.flight_dataset
