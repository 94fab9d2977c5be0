-- One row per airport of the airports table whose own rows may be missing from a dump of the status feed.
-- That feed has two rows for a leg, which are partners: a departure and an arrival. `side` says which a row is.
-- A row without its partner is in dropped_rows, with the other airport as `detail`. `row_count` is the number of such
-- rows that point at an airport, and `is_absent` says that the dump has no departure from it at all.
-- status_events has every row of the feed, and listings has the same rows as legs.

with dump_window as (
    select
        min(scheduled_at) as opens_at,
        max(scheduled_at) as closes_at
    from target.status_events
    anti join (from target.dropped_rows where reason = 'beyond_borrowed') using (row_id)
),

unmatched as (
    select
        detail as airport,
        detail not in (
            select airport
            from target.status_events
            where side = 'departure'
                and airport is not null
        ) as is_absent,
        -- A flight in the air as the window opens or closes has only one of its rows in it.
        if(
            side = 'arrival',
            arrives_at < opens_at + interval 3 hour,
            departs_at > closes_at - interval 3 hour
        ) as is_at_edge
    from target.dropped_rows
    join target.listings using (row_id)
    cross join dump_window
    where reason in ('no_partner', 'not_covered')
        -- An airport's file is borrowed from an earlier dump if the fetch got no good one.
        -- A borrowed file is older than the others, so some rows to and from its airport are bound to lack partners.
        and not exists (from source.borrowed_airports where airport in (origin, destination))
)

select
    airport,
    count(*) as row_count,
    is_absent
from unmatched
where is_absent
    or not is_at_edge
group by all
