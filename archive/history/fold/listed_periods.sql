-- One row per version of a leg in the stored events. The dumps from `position` up to, but not including, `until`
-- listed it so. `until` is null if the last of them still did. The other columns are those of a whole listing.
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
    position,
    until
from periods
where is_listed
order by date
