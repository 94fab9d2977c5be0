-- One row for the timetable. Its timestamp is the feed's latest, never the clock's, so a rerun gives the same bytes.
-- dump_files has each file's own timestamp as `feed_time`. If no file has one, the first departure of any flight (in
-- chains) serves. flight_dataset has the codespace and the time zone.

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
