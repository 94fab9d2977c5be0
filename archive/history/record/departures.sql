-- One row per readable departure of the dump in the attached stores, published or not.
-- Those that were dropped for lying beyond a borrowed file are left out, since the dump does not cover their time.
-- Runs after: none

create temp view departures as
select
    departs_at,
    origin
from target.listings
anti join (from target.dropped_rows where reason = 'beyond_borrowed') using (row_id)
where unreadable is null
    and departs_at is not null
    and arrives_at is not null
