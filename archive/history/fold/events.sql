-- Records what one dump changes: one row of `events` per leg that it changes, or starts or stops listing.
-- `new_legs` are the dump's legs that differ from the last dump's, `old_legs` are the known legs that it may have
-- changed, and `pairs` says which of them are the same leg. `known` has every leg as the earlier dumps left it.
-- `turn` tells apart a flight's departures from one airport on one date. It is below zero for a stray, which is a row
-- from before the time that its dump covers.
-- A leg that the dump lacks is withdrawn if it `is_vouched_for`, which means that the dump would list it if it flew.
-- But $withdraws is false if the dump has lost too many flights to be trusted. A scheduled leg is then in doubt.
-- Runs after: archive/history/fold/unsettled.sql

insert into events by name
-- A leg without a partner gets the next free turn of its flight, date and origin: upwards, or downwards for a stray.
with turns as (
    select
        flight,
        date,
        origin,
        greatest(0, max(turn)) as highest,
        least(0, min(turn)) as lowest
    from known
    semi join new_legs using (flight, date, origin)
    group by all
),

listed as (
    select
        new_legs.* exclude (content, is_stray, is_replaced, new_id),
        row_number() over (
            partition by new_legs.flight, new_legs.date, new_legs.origin, is_stray, old_id is null
            order by is_replaced, new_id
        ) as rank,
        coalesce(turn, if(is_stray, coalesce(lowest, 0) - rank, coalesce(highest, 0) + rank)) as turn,
        true as is_listed,
        case
            when is_stray then null
            when new_legs.status = 'cancelled' and old_legs.status is distinct from 'cancelled' then 'cancelled'
            when old_legs.status is null then 'added'
            when new_legs.status != old_legs.status and old_legs.status != 'in_doubt' then 'reinstated'
            when new_legs.destination != old_legs.destination then 'rerouted'
            when (new_legs.departs_at, new_legs.arrives_at) != (old_legs.departs_at, old_legs.arrives_at) then 'retimed'
            -- A value that becomes known or unknown is no change.
            when new_legs.aircraft_type != old_legs.aircraft_type or new_legs.seats != old_legs.seats
                then 'aircraft_changed'
            when old_legs.status = 'in_doubt' then 'confirmed'
        end as change,
        old_legs.departs_at as old_departs_at,
        old_legs.arrives_at as old_arrives_at,
        old_legs.aircraft_type as old_aircraft_type,
        old_legs.seats as old_seats
    from new_legs
    left join pairs using (new_id)
    left join old_legs using (old_id)
    left join turns on (turns.flight, turns.date, turns.origin) = (new_legs.flight, new_legs.date, new_legs.origin)
),

missed as (
    select
        *,
        case
            when not is_vouched_for or turn < 0 then status
            when $withdraws then 'withdrawn'
            when status = 'scheduled' then 'in_doubt'
            else status
        end as new_status
    from old_legs
    anti join pairs using (old_id)
),

unlisted as (
    select
        flight,
        date,
        origin,
        turn,
        destination,
        departs_at,
        arrives_at,
        airline,
        suffix,
        journey_id,
        aircraft_type,
        seats,
        false as is_listed,
        case nullif(new_status, missed.status) when 'withdrawn' then 'withdrawn' when 'in_doubt' then 'doubted' end
            as change,
        new_status as status,
        departs_at as old_departs_at,
        arrives_at as old_arrives_at,
        aircraft_type as old_aircraft_type,
        seats as old_seats
    from missed
    where missed.is_listed
        or new_status != missed.status
),

changed as (
    select * exclude (rank)
    from listed

    union all by name

    from unlisted
)

select
    changed.*,
    dump_time,
    position
from changed, dump
