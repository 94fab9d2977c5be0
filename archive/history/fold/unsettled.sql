-- Finds the legs of `offer` that are not as the last dump had them, and the known legs that they may be or that `dump` leaves out.

create or replace temp table news as
select *, row_number() over (order by flight, date, origin, departs_at, arrives_at, destination, suffix, status) as new_id
from (
    select
        offer.*,
        -- A cancelled leg that a published one replaces must not take that one's place.
        status = 'cancelled' and exists (
            from offer as other
            where (other.flight, other.origin, other.status) = (offer.flight, offer.origin, 'scheduled') and abs(epoch(other.departs_at - offer.departs_at)) <= 3 * 3600
        ) as is_replaced
    from (from offer anti join (from known where is_listed) using (content)) as offer
);

create or replace temp table olds as
select *, row_number() over (order by flight, date, origin, turn) as old_id
from (
    select old.* exclude (is_there), is_vouched_for(old, dump) as is_vouched_for, departs_at between first_departure and last_departure as is_in_window
    from (select *, is_listed and content in (select content from offer) as is_there from known) as old, dump
    where not is_there
) as old
where is_listed
    or (turn > 0 and ((status != 'withdrawn' and is_vouched_for) or (flight, date, origin) in (select (flight, date, origin) from news)));

delete from pairs
