-- One row per row of the status feed, as the leg that it makes with its partner.
-- A leg has two rows there, a departure and an arrival, which share a unique id.
-- The unique id is a hash of flight, date and origin, so a flight that leaves an airport twice in a day reuses it.
-- status_events has the rows parsed: `side` says which of the two a row is, `airport` is where it takes place, and
-- `other_end` is the leg's other airport. The feed names no service type, so all get J: a scheduled passenger flight.

with readable as (
    select
        *,
        concat_ws(' ', unique_id, airline, flight_number, suffix) as flight
    from target.status_events
    where unreadable is null
),

-- If BOO-RET-LKN skips RET, the leg BOO-LKN keeps the id of the cancelled leg BOO-RET. This finds where each id's
-- leg really lands, so that the next step can set the cancelled leg's rows apart.
flown_legs as (
    select
        flight,
        min(airport) filter (side = 'arrival') as lands_at
    from readable
    where not is_cancelled
    group by flight
    having count(distinct (side, airport, scheduled_at)) = 2
        and min(other_end) filter (side = 'arrival') = min(airport) filter (side = 'departure')

    union all

    -- A leg to Torp or abroad has no arrival but the cancelled one, so its departure says where it lands.
    select
        flight,
        min(other_end) filter (not is_cancelled) as lands_at
    from readable
    group by flight
    having count(distinct (side, airport, scheduled_at)) filter (not is_cancelled) = 1
        and min(other_end) filter (side = 'arrival') = min(airport) filter (side = 'departure' and not is_cancelled)
),

-- One row per departure or arrival, however many identical rows the feed has of it.
events as (
    select
        if(
            is_cancelled and lands_at != if(side = 'arrival', airport, other_end),
            flight || ' skipped',
            flight
        ) as flight,
        side,
        airport,
        scheduled_at,
        bool_or(is_cancelled) as is_cancelled,
        list_sort(list(row_id)) as row_ids
    from readable
    left join flown_legs using (flight)
    group by all
),

-- An event's turn is its place in time among the departures, or among the arrivals, that have its id.
counted as (
    select
        *,
        row_number() over (partition by flight, side order by scheduled_at, airport) as turn,
        count(*) over (partition by flight, side) as turns
    from events
),

-- Each departure with each arrival that has its id.
candidates as (
    select
        departure,
        arrival,
        departure.flight,
        arrival.scheduled_at - departure.scheduled_at as duration,
        departure.turns = arrival.turns and departure.turn = arrival.turn as is_in_order,
        departure.turns = 1 and arrival.turns = 1 as is_only,
        -- Legs that differ at one end only have identical rows at the other, one for each.
        departure.turns = 1 and arrival.turns > 1 and len(departure.row_ids) = arrival.turns as shares_departure,
        arrival.turns = 1 and departure.turns > 1 and len(arrival.row_ids) = departure.turns as shares_arrival
    from counted as departure
    join counted as arrival on arrival.flight = departure.flight
    where departure.side = 'departure'
        and arrival.side = 'arrival'
),

-- As many departures as arrivals are paired in order. Otherwise a pair must be each other's nearest.
pairs as (
    select
        departure,
        arrival,
        if(shares_departure, [departure.row_ids[arrival.turn]], departure.row_ids)
            || if(shares_arrival, [arrival.row_ids[departure.turn]], arrival.row_ids) as row_ids
    from candidates
    window
        of_flight as (partition by flight),
        of_departure as (partition by flight, departure.turn),
        of_arrival as (partition by flight, arrival.turn)
    qualify case
        when is_only or shares_departure or shares_arrival then true
        when bool_and(duration > interval 0 second) filter (is_in_order) over of_flight then is_in_order
        else arrival.turn = min(arrival.turn) filter (duration > interval 0 second) over of_departure
            and departure.turn = max(departure.turn) filter (duration > interval 0 second) over of_arrival
    end
),

partners as (
    select
        unnest(row_ids) as row_id,
        departure.airport as origin,
        arrival.airport as destination,
        departure.scheduled_at as departs_at,
        arrival.scheduled_at as arrives_at,
        departure.is_cancelled or arrival.is_cancelled as is_cancelled
    from pairs
)

select
    row_id,
    side,
    airline,
    flight_number,
    suffix,
    coalesce(origin, if(side = 'departure', airport, other_end)) as origin,
    coalesce(destination, if(side = 'departure', other_end, airport)) as destination,
    coalesce(departs_at, if(side = 'departure', scheduled_at, null)) as departs_at,
    coalesce(arrives_at, if(side = 'arrival', scheduled_at, null)) as arrives_at,
    'J' as service_type,
    coalesce(partners.is_cancelled, status_events.is_cancelled) as is_cancelled,
    unreadable
from target.status_events
left join partners using (row_id)
