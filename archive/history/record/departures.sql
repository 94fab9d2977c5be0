-- One row per readable departure of the dump in the attached stores, published or not.
-- target.listings has every row of the feed as a leg.
-- When an airport's answer fails, its file may be borrowed from an earlier dump, and then ends sooner than the others.
-- Rows that were dropped for lying beyond it are left out, since the dump does not cover their time.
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
