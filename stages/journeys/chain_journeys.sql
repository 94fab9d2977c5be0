-- One row per chain, with its operating date, its local start and the id of its journey.

-- Oslo's clocks change on the hour, and looking up a zone is slow.
with hours as (
    select
        hour,
        timezone('Europe/Oslo', hour::timestamptz) as local_hour
    from (select distinct date_trunc('hour', departs_at) as hour from target.chains)
),

-- Before the night's clock change, a time counted from noon minus 12 hours is an hour off the wall clock.
-- Counted from the day before, the two agree.
operating_dates as (
    select
        hour,
        local_hour - hour as utc_offset,
        local_hour::date + interval 12 hour as noon,
        local_hour::date - if(timezone('Europe/Oslo', noon)::timestamp = noon - utc_offset, 0, 1) as date
    from hours
),

dated as (
    select
        chains.*,
        date,
        date_diff('second', date::timestamp, departs_at + utc_offset) as start
    from target.chains
    join operating_dates on hour = date_trunc('hour', departs_at)
),

journey_ids as (
    select
        *,
        printf(
            'AVI:ServiceJourney:%s%s-%02d-%s',
            airline,
            flight_number,
            start // 3600 % 24,
            (
                '0x' || sha256(concat_ws(' ', array_to_string(stops, '-'), start, array_to_string(timing, '-')))[1:15]
            )::bigint::varchar
        ) as journey_id
    from (
        select distinct
            airline,
            flight_number,
            stops,
            start,
            timing
        from dated
    )
)

select
    chain_id,
    journey_id,
    date,
    start
from dated
join journey_ids using (airline, flight_number, stops, start, timing)
order by chain_id
