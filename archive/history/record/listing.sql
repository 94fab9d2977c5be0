-- One row per leg of the dump in the attached stores, published or cancelled, with its date in $time_zone.
-- target.legs has the published legs. The cancelled ones were dropped, so they come from target.listings, which has
-- every row of the feed as a leg.
-- Runs after: none

with cancelled as (
    select
        min(row_id) as row_id,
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
    group by all
),

all_legs as (
    select
        leg_id as row_id,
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

-- Each class is a letter and a number, and what follows VV is a version: C12M168VV32N2 has 180 seats.
-- No aircraft has 999 seats in a class, so that stands for an unknown number.
configurations as (
    select
        aircraft_configuration,
        split_part(upper(trim(aircraft_configuration)), 'VV', 1) as classes,
        if(
            regexp_full_match(classes, '([A-Z]\d{1,3})+') and not contains(classes, '999'),
            nullif(list_sum(regexp_extract_all(classes, '\d{1,3}')::integer[]), 0),
            null
        ) as seats
    from (select distinct aircraft_configuration from target.listings)
),

aircraft as (
    select
        row_id,
        upper(aircraft_type) as aircraft_type,
        seats
    from target.listings
    left join configurations using (aircraft_configuration)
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
    journey_id,
    aircraft_type,
    seats::integer as seats
from all_legs
left join aircraft using (row_id)
join dates on hour = date_trunc('hour', departs_at)
