-- One row per source row that is not published, with the first rule that it fails.
-- listings has each source row as the leg that it describes. Its `side` is 'both' if the row gives the whole leg. In
-- the status feed it is 'departure' or 'arrival', and the row for the leg's other end is its partner.
-- Service type J is a scheduled passenger flight. row_fixes has the rows that the user's own SQL changed or deleted.

-- A file is borrowed from an earlier dump if the fetch got no good one for an airport.
-- A dump with such a file is complete only for the time that all its files cover.
with borrowed as (
    select
        max(starts_at) as starts_at,
        min(ends_at) as ends_at
    from source.borrowed_airports
),

-- The airports that the status feed has any row from.
answering as (
    select distinct airport from target.status_events where airport is not null
),

-- The feed and the extra flights table may both have a leg. The feed's row is kept if it has both ends of the leg,
-- and otherwise the table's is.
doubles as (
    select
        row_id,
        repeated_row_id as kept_row_id
    from target.extra_legs
    where repeated_row_id is not null

    union all

    select
        unnest(completed_row_ids),
        row_id
    from target.extra_legs
),

-- An airport that moves, opens or closes has periods, and each end of a leg is in the period of its own time.
dated_airports as (
    select distinct iata from source.airport_periods
),

-- The rules that look at one row alone. A fault is a list of two: the reason, and the value that failed.
-- `seconds` is null for a status row that has no partner.
screened as (
    select
        listings.*,
        if(side = 'departure', destination, origin) as other_end,
        epoch(arrives_at - departs_at) as seconds,
        metres_between(
            coalesce(from_period.latitude, from_airport.latitude),
            coalesce(from_period.longitude, from_airport.longitude),
            coalesce(to_period.latitude, to_airport.latitude),
            coalesce(to_period.longitude, to_airport.longitude)
        ) / 1000 as kilometres,
        case
            when unreadable is not null then ['unreadable', unreadable]
            when from_airport.iata is null then ['unlisted_airport', origin]
            when to_airport.iata is null then ['unlisted_airport', destination]
            when origin = destination then ['same_airport', origin]
            when service_type is distinct from 'J' then ['not_scheduled', service_type]
            when airlines.code is null then ['unlisted_airline', airline]
            when from_period.iata is null and origin in (from dated_airports) then ['outside_validity', origin]
            when to_period.iata is null and destination in (from dated_airports) then ['outside_validity', destination]
            when least(departs_at, arrives_at) < borrowed.starts_at
                or if(side = 'both', departs_at, greatest(departs_at, arrives_at)) > borrowed.ends_at
                then ['beyond_borrowed', null]
            when kept_row_id is not null then ['duplicate', concat('row ', kept_row_id)]
            when seconds is null and is_cancelled then ['cancelled', null]
            when seconds is null
                and not if(side = 'departure', to_airport.is_covered, from_airport.is_covered)
                and answering.airport is null
                then ['not_covered', other_end]
            when seconds is null then ['no_partner', other_end]
        end as fault
    from target.listings
    left join source.airports as from_airport on from_airport.iata = origin
    left join source.airports as to_airport on to_airport.iata = destination
    left join source.airport_periods as from_period
        on from_period.iata = origin
        and coalesce(departs_at, arrives_at) >= from_period.starts_at
        and coalesce(departs_at, arrives_at) < from_period.ends_at
    left join source.airport_periods as to_period
        on to_period.iata = destination
        and coalesce(arrives_at, departs_at) >= to_period.starts_at
        and coalesce(arrives_at, departs_at) < to_period.ends_at
    left join source.airlines on airlines.code = airline
    left join answering on answering.airport = if(side = 'departure', destination, origin)
    left join doubles using (row_id)
    cross join borrowed
),

-- A leg that is listed several times is cancelled if any listing says so. Otherwise its first listing is kept.
repeats as (
    select
        unnest(row_ids) as row_id,
        list_min(row_ids) as first_row_id,
        any_is_cancelled
    from (
        select
            list(row_id) as row_ids,
            bool_or(is_cancelled) as any_is_cancelled
        from screened
        where fault is null
        group by airline, flight_number, suffix, origin, destination, departs_at, arrives_at, side
        having count(*) > 1
    )
),

-- The other rules. The speed limit allows two minutes extra, since times are rounded.
judged as (
    select
        row_id,
        case
            when fault is not null then fault
            when is_cancelled or any_is_cancelled then ['cancelled', null]
            when seconds <= 0 then ['no_duration', printf('%.0f min', seconds / 60)]
            when seconds > 12 * 3600 then ['too_long', printf('%.0f min', seconds / 60)]
            when kilometres / ((seconds + 120) / 3600) > 1000
                then ['too_fast', printf('%.0f km in %.0f min', kilometres, seconds / 60)]
            when row_id > first_row_id then ['duplicate', concat('row ', first_row_id)]
        end as verdict
    from screened
    left join repeats using (row_id)
)

select
    row_id,
    verdict[1] as reason,
    verdict[2] as detail
from judged
where verdict is not null

union all

select
    row_id,
    'deleted_by_fix',
    fix
from target.row_fixes
where change = 'deleted'
order by row_id
