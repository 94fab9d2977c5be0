-- One row per listed airport that is the other end of status rows without a partner: its own rows may be missing.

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
