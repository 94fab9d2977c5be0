-- One row for the timetable. Its timestamp is the feed's latest, never the clock's, so a rerun gives the same bytes.

select
    'AVI' as codespace,
    (select code from source.authority) as participant,
    'Europe/Oslo' as time_zone,
    'no' as language,
    coalesce(max(target.feed_instant(feed_time)), (select min(departs_at) from target.chains)) as published_at,
    bool_or(is_synthetic) as is_synthetic
from source.dump_files
