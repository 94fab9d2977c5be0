-- One row per leg of the dump in the attached stores, published or cancelled, with its date in $time_zone.
-- target.legs has the published legs. The cancelled ones were dropped, so they come from target.listings, which has
-- every row of the feed as a leg.
-- Runs after: none

with cancelled as (
    select distinct
        airline,
        flight_number,
        suffix,
        origin,
        destination,
        departs_at,
        arrives_at
    from target.listings
    join target.dropped_rows using (row_id)
    where reason = 'cancelled'
        and departs_at is not null
        and arrives_at is not null
),

all_legs as (
    select
        legs.* exclude (leg_id, arrival_row_id),
        journey_id,
        false as is_cancelled
    from target.legs
    -- A chain is the legs that one dated journey flies. These joins find the journey that each leg is published in.
    join target.chain_legs using (leg_id)
    join target.chain_journeys using (chain_id)

    union all by name

    select
        *,
        true as is_cancelled
    from cancelled
),

-- The zone is looked up once for each hour, which is much quicker than once for each leg.
dates as (
    select
        hour,
        timezone($time_zone::varchar, hour::timestamptz)::date as date
    from (select distinct date_trunc('hour', departs_at) as hour from all_legs)
)

select
    concat(airline, flight_number) as flight,
    date,
    origin,
    destination,
    departs_at,
    arrives_at,
    is_cancelled,
    airline,
    suffix,
    journey_id
from all_legs
join dates on hour = date_trunc('hour', departs_at)
