-- One row per logged position of the vehicles that have reported one of some dated journeys, in the log's order. It has
-- the journey that it was about, which may be another or none.
-- $wanted is a JSON list of those journeys, each with the instants between which its positions count.
-- Nullable: feed, vehicle, recorded_at, journey_id, date
-- Runs after: observations.log as log

with wanted as (
    select unnest($wanted::json::struct(id varchar, date date, opensAt bigint, closesAt bigint)[], recursive := true)
),

positions as not materialized (
    select
        number,
        feed,
        vehicle,
        epoch_ms(observed_at) as observed_at,
        epoch_ms(recorded_at) as recorded_at,
        latitude,
        longitude,
        journey_id,
        date
    from log
    join match_rows using (number)
    where log.kind = 'position'
        and source != 'vatsim'
        and latitude is not null
        and log.observed_at >= make_timestamptz(1000 * $since::bigint)
),

vehicles as (
    select
        vehicle,
        min(opensAt) as opens_at,
        max(closesAt) as closes_at
    from positions
    join wanted on id = journey_id and wanted.date = positions.date
    group by vehicle
)

select positions.*
from positions
semi join vehicles
    on vehicles.vehicle is not distinct from positions.vehicle
    and coalesce(recorded_at, observed_at) between opens_at and closes_at
order by number
