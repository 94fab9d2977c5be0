-- Keeps the dump's listings as the user's fixes left them, since `target` is then filled anew without the fixes.
-- Runs after: none

create temp table fixed_listings as
from target.listings;

create temp table touched_rows as
select distinct row_id
from target.row_fixes;

-- One row per departure or arrival that a listing has. A row of the scheduled feed has both.
create temp macro events_in(listings) as table
select
    row_id,
    kind,
    concat(airline, flight_number) as flight,
    if(kind = 'departure', origin, destination) as airport,
    if(kind = 'departure', destination, origin) as otherEnd,
    origin,
    destination,
    epoch_ms(if(kind = 'departure', departs_at, arrives_at)) as aimed,
    -- The scheduled feed's word on this is not the status feed's.
    side != 'both' and is_cancelled as isCancelled
from query_table(listings)
join (values ('departure'), ('arrival')) as kinds (kind) on side in (kind, 'both')
where aimed is not null
    and airport is not null;
