-- One row for a dump: what it can be trusted to have listed.

select
    $dump::varchar as dump,
    $time::timestamptz as dump_time,
    min(departs_at)::timestamptz as first_departure,
    max(departs_at)::timestamptz as last_departure,
    (select coalesce(list(airport order by airport), []) from target.airport_gaps where row_count >= $least) as missing_airports
from target.listings
anti join (from target.dropped_rows where reason = 'beyond_borrowed') using (row_id)
where unreadable is null and arrives_at is not null
