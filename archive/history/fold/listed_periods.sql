-- Works out from a history's stored changes which legs each of its dumps listed.
-- stored_events has a row each time that a leg changes, or a dump starts or stops listing it. `position` is that dump's
-- place in time. `turn` tells apart a flight's departures from one airport on one date.
-- The result has one row per version of a leg. The dumps from `position` up to, but not including, `until` listed it
-- so. `until` is null if the last of them still did. The other columns are those of history_files.listings.
-- Runs after: archive/history/fold/tables.sql

with periods as (
    select
        *,
        lead(position) over (partition by flight, date, origin, turn order by position) as until
    from stored_events
)

select
    flight,
    date,
    origin,
    destination,
    departs_at,
    arrives_at,
    status = 'cancelled' as is_cancelled,
    airline,
    suffix,
    journey_id,
    aircraft_type,
    seats,
    position,
    until
from periods
where is_listed
order by date
