-- One row per leg that the feed marks as cancelled, in the same form as take_offs.sql.

select distinct
    concat(airline, flight_number) as flight,
    airline,
    origin,
    destination,
    timezone('Europe/Oslo', departs_at::timestamptz) as departs_at,
    timezone('Europe/Oslo', coalesce(arrives_at, departs_at)::timestamptz) as arrives_at,
    true as is_cancelled
from target.dropped_rows
join target.listings using (row_id)
where reason = 'cancelled'
    and departs_at is not null
