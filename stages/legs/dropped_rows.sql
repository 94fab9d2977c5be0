-- One row per source row that is not published, with the first rule that it fails.

with screened as (
    select
        listings.*,
        epoch(arrives_at - departs_at) as seconds,
        target.kilometres(from_airport, to_airport) as kilometres,
        case
            when unreadable is not null then ['unreadable', unreadable]
            when from_airport.iata is null then ['unlisted_airport', origin]
            when to_airport.iata is null then ['unlisted_airport', destination]
            when origin = destination then ['same_airport', origin]
            when service_type is distinct from 'J' then ['not_scheduled', service_type]
            when airlines.code is null then ['unlisted_airline', airline]
            when seconds is null and is_cancelled then ['cancelled', null]
            when seconds is null then ['no_partner', if(side = 'departure', destination, origin)]
        end as fault
    from target.listings
    left join source.airports as from_airport on from_airport.iata = origin
    left join source.airports as to_airport on to_airport.iata = destination
    left join source.airlines on airlines.code = airline
),

-- The listings of one leg stand or fall together, and the first of them stands for it.
judged as (
    select
        row_id,
        case
            when bool_or(is_cancelled) over same_leg then ['cancelled', null]
            when seconds <= 0 then ['no_duration', printf('%.0f min', seconds / 60)]
            when seconds > 12 * 3600 then ['too_long', printf('%.0f min', seconds / 60)]
            when kilometres / ((seconds + 120) / 3600) > 1000
                then ['too_fast', printf('%.0f km in %.0f min', kilometres, seconds / 60)]
            when row_id > min(row_id) over same_leg then ['duplicate', concat('row ', min(row_id) over same_leg)]
        end as fault
    from screened
    where screened.fault is null
    window same_leg as (partition by airline, flight_number, suffix, origin, destination, departs_at, arrives_at, side)
)

select row_id, fault[1] as reason, fault[2] as detail
from (
    select row_id, fault from screened
    union all
    select row_id, fault from judged
    union all
    select row_id, ['deleted_by_fix', fix] from target.row_fixes where change = 'deleted'
)
where fault is not null
order by row_id
