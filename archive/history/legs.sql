-- One row per leg of a dump, published or cancelled.

with cancelled as (
    select distinct airline, flight_number, suffix, origin, destination, departs_at, arrives_at
    from target.listings
    join target.dropped_rows using (row_id)
    where reason = 'cancelled' and departs_at is not null and arrives_at is not null
),

published as (
    select legs.* exclude (leg_id, arrival_row_id), journey_id
    from target.legs
    join target.chain_legs using (leg_id)
    join target.chain_journeys using (chain_id)
),

all_legs as (
    select *, false as is_cancelled from published
    union all by name
    select *, true as is_cancelled from cancelled
),

-- A cancelled leg that a published one replaces must not take that one's turn.
ordered as (
    select *, is_cancelled and bool_or(not is_cancelled) over nearby as is_replaced
    from all_legs
    window nearby as (
        partition by airline, flight_number, origin order by departs_at
        range between interval 3 hour preceding and interval 3 hour following
    )
),

dates as (
    select hour, timezone('Europe/Oslo', hour::timestamptz)::date as date
    from (select distinct date_trunc('hour', departs_at) as hour from all_legs)
)

select
    $dump::varchar as dump,
    $time::timestamptz as dump_time,
    concat(airline, flight_number) as flight,
    date,
    origin,
    row_number() over (partition by airline, flight_number, date, origin order by is_replaced, departs_at, arrives_at, destination, suffix)::integer as turn,
    destination,
    departs_at::timestamptz as departs_at,
    arrives_at::timestamptz as arrives_at,
    is_cancelled,
    airline,
    suffix,
    journey_id
from ordered
join dates on hour = date_trunc('hour', departs_at)
order by flight, date, origin, turn
