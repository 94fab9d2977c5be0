-- One row per chain, with its operating date, its local start and the id of its journey.
-- A chain is one flight on one date, with its legs joined end to end. Its `stops` are its airports, and its `timing`
-- has each take-off and landing in seconds after the first. `start` is that first take-off, in seconds of the operating
-- date. Its `sites` are its airports too, but such as BOO-9003 for one that has moved.

-- Looking up a time zone is slow. The clocks change on the hour, so it is done once for each hour with a departure.
with hours as (
    select distinct date_trunc('hour', departs_at) as hour from target.chains
),

local_hours as (
    select
        hour,
        time_zone,
        timezone(time_zone, hour::timestamptz) as local_hour
    from hours
    cross join target.flight_dataset
),

-- Passing times count from the start of the service day. On the night when the clocks change, that is an hour off
-- the midnight of a flight that leaves before the change. Such a flight belongs to the day before, so that 00:30
-- becomes 24:30, which is the same instant whether it is counted from that day's start or read off the wall clock.
operating_dates as (
    select
        hour,
        local_hour - hour as utc_offset,
        local_hour::date as local_date,
        service_day_start(local_date, time_zone)::timestamp = local_date - utc_offset as starts_at_midnight,
        if(starts_at_midnight, local_date, local_date - 1) as date
    from local_hours
),

dated as (
    select
        chains.*,
        coalesce(sites, stops) as sites,
        date,
        date_diff('second', date::timestamp, departs_at + utc_offset) as start
    from target.chains
    left join target.chain_sites using (chain_id)
    join operating_dates on hour = date_trunc('hour', departs_at)
),

-- Chains with the same flight number, stops and times are one journey.
variants as (
    select distinct
        airline,
        flight_number,
        sites,
        start,
        timing
    from dated
),

-- An id has the flight, the hour of its departure, and the first 60 bits of a hash of its stops and times.
journey_ids as (
    select
        variants.*,
        sha256(concat_ws(' ', array_to_string(sites, '-'), start, array_to_string(timing, '-'))) as digest,
        printf(
            '%s:ServiceJourney:%s%s-%02d-%s',
            codespace,
            airline,
            flight_number,
            start // 3600 % 24,
            ('0x' || digest[1:15])::bigint::varchar
        ) as journey_id
    from variants
    cross join target.flight_dataset
)

select
    chain_id,
    journey_id,
    date,
    start
from dated
join journey_ids using (airline, flight_number, sites, start, timing)
order by chain_id
