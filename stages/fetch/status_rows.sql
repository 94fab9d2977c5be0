-- One row per readable departure or arrival of a dump of the status feed, with its scheduled time in milliseconds.
-- status_rows has the feed's rows as text, and status_events the same rows parsed. `root_airport` is where the event
-- takes place, `side` is 'departure' or 'arrival', and the two rows of a leg share a `unique_id`.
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
