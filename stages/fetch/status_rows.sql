-- One row per readable departure or arrival of a dump of the status feed, with its scheduled time in milliseconds.
-- Nullable: none

select distinct
    root_airport as airport,
    status_rows.unique_id,
    flight_id,
    side,
    epoch_ms(target.feed_instant(schedule_time)) as instant
from source.status_rows
join target.status_events using (row_id)
where unreadable is null
    and root_airport is not null
    and flight_id is not null
order by all
