-- One row per leg, published or cancelled, of each flight that has a cancelled leg around `plan_dates`, the dates that
-- real time is planning. A leg is one hop, from take-off to landing.
-- `published` is the workspace's target store. Its `listings` has the legs that Avinor's rows describe, `dropped_rows`
-- says why a row was not used, and `legs` has those that went into the timetable.
-- A cancelled leg that a published one replaces, from the same airport within three hours, is left out.
-- So is one that no timetable could have, because one of its airports has no quay.

with near as (
    select
        min(date) - 2 as first,
        max(date) + 2 as last
    from memory.plan_dates
),

cancelled as (
    select
        min(row_id) as leg_id,
        airline,
        flight_number,
        suffix,
        origin,
        destination,
        departs_at,
        arrives_at
    from published.listings as leg, near
    where row_id in (select row_id from published.dropped_rows where reason = 'cancelled')
        and departs_at between first and last
        and arrives_at > departs_at
        and list_has_all((select list(iata) from source.airports where quay is not null), [origin, destination])
        and not exists (
            from source.airport_periods
            where quay is null
                and iata in (leg.origin, leg.destination)
                and leg.arrives_at >= starts_at
                and leg.departs_at < ends_at
        )
        and not exists (
            from published.legs
            where (legs.airline, legs.flight_number, legs.origin) = (leg.airline, leg.flight_number, leg.origin)
                and abs(epoch(legs.departs_at - leg.departs_at)) <= 3 * 3600
        )
    group by all
)

select
    *,
    true as is_cancelled
from cancelled

union all by name

select
    legs.* exclude (arrival_row_id),
    false as is_cancelled
from
    (
        from published.legs
        semi join cancelled using (airline, flight_number)
    ) as legs,
    near
where departs_at between first and last
