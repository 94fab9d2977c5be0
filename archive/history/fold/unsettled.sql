-- A step in folding a dump, which is to work out what it changes. Most legs are just as in the dump before it, and are
-- set aside here. The rest go to `new_legs` and `old_legs`, and pairs.sql then matches the two.
-- `offer` has the dump's legs, and `known` has each leg as the earlier dumps left it. `content` is a hash of a leg.
-- `turn` tells apart a flight's departures from one airport on one date. It is below zero for a stray row, which is one
-- from before the time that its dump covers.
-- A dump vouches for a leg if it would list the leg if that still flew.
-- Runs after: archive/history/fold/offer.sql

-- One row per leg of the dump that the last dump did not list in just that way.
create or replace temp table new_legs as
with changed as materialized (
    from offer
    anti join (from known where is_listed) using (content)
),

-- A cancelled leg is replaced if its flight has a scheduled one within three hours.
-- That one, and not the cancelled one, should then be paired with the known leg.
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

-- One row per known leg that the dump may have changed, withdrawn or brought back.
create or replace temp table old_legs as
with compared as (
    select
        *,
        is_listed and content in (select content from offer) as is_unchanged
    from known
),

not_in_offer as (
    select
        compared.* exclude (is_unchanged),
        is_vouched_for(compared, dump) as is_vouched_for,
        departs_at between first_departure and last_departure as is_in_window
    from compared, dump
    where not is_unchanged
)

select
    *,
    row_number() over (order by flight, date, origin, turn) as old_id
from not_in_offer
where is_listed
    or (
        turn > 0
        and (
            (status != 'withdrawn' and is_vouched_for)
            or (flight, date, origin) in (select (flight, date, origin) from new_legs)
        )
    );

delete from pairs
