-- Adds to `legs` the rows that the nightly job drops, since a departure board shows them too. Each leg has its rows in
-- `leg_rows`.
-- A cancelled leg joins its flight's chain, as in the plan. Any other dropped row, such as a departure for Torp or
-- abroad, becomes a leg that has only that one end.
-- Only legs with the same suffix are chained, so a suffix of their own keeps legs apart from the published ones.
-- Runs after: none

create temp table leg_rows as
with judged as (
    select
        listings.*,
        (coalesce(reason in ('cancelled', 'duplicate'), true) and arrives_at > departs_at) is true as has_both_ends
    from target.listings
    left join target.dropped_rows using (row_id)
    where origin is not null
        and destination is not null
),

gathered as (
    select
        list(row_id) as row_ids,
        airline,
        flight_number,
        suffix,
        origin,
        destination,
        if(has_both_ends or side = 'departure', departs_at, arrives_at) as departs_at,
        if(has_both_ends or side = 'arrival', arrives_at, departs_at) as arrives_at,
        if(has_both_ends, null, side) as only_side
    from judged
    group by all
)

select
    gathered.*,
    coalesce(published.leg_id, list_min(row_ids)) as leg_id,
    published.leg_id is not null as is_published
from gathered
left join target.legs as published using (airline, flight_number, suffix, origin, destination, departs_at, arrives_at);

insert into target.legs by name
select
    leg_id,
    leg_id as arrival_row_id,
    airline,
    flight_number,
    case
        when only_side is not null then concat('alone ', leg_id)
        -- If A-B-C skips B, the cancelled legs A-B and B-C must not take the place of A-C in the chain.
        when exists (
            from target.legs as flown
            where (flown.airline, flown.flight_number, flown.suffix) = (leg.airline, leg.flight_number, leg.suffix)
                and (flown.origin = leg.origin or flown.destination = leg.destination)
                and abs(epoch(flown.departs_at - leg.departs_at)) <= 3 * 3600
        ) then concat('replaced ', suffix)
        else suffix
    end as suffix,
    origin,
    destination,
    departs_at,
    -- A leg back to its own airport would continue itself if it took no time.
    greatest(arrives_at, departs_at + interval 1 second) as arrives_at
from leg_rows as leg
where not is_published;
