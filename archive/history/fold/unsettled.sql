-- Finds the legs of `offer` that are not as the last dump had them, and the known legs that they may be
-- or that `dump` leaves out.

create or replace temp table news as
with changed as materialized (
    from offer
    anti join (from known where is_listed) using (content)
),

-- A cancelled leg that a published one replaces must not take that one's place.
replaced as (
    select changed.content
    from (from changed where status = 'cancelled') as changed
    join offer using (flight, date, origin)
    where offer.status = 'scheduled'
        and abs(epoch(offer.departs_at - changed.departs_at)) <= 3 * 3600
)

select
    *,
    content in (from replaced) as is_replaced,
    row_number() over (order by flight, date, origin, departs_at, arrives_at, destination, suffix, status) as new_id
from changed;

create or replace temp table olds as
select
    *,
    row_number() over (order by flight, date, origin, turn) as old_id
from (
    select
        old.* exclude (is_there),
        is_vouched_for(old, dump) as is_vouched_for,
        departs_at between first_departure and last_departure as is_in_window
    from
        (
            select
                *,
                is_listed and content in (select content from offer) as is_there
            from known
        ) as old,
        dump
    where not is_there
) as old
where is_listed
    or (
        turn > 0
        and (
            (status != 'withdrawn' and is_vouched_for)
            or (flight, date, origin) in (select (flight, date, origin) from news)
        )
    );

delete from pairs
