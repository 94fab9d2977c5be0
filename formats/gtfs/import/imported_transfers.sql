-- One row per transfer that can be read. An unknown trip gets the key -1, which no journey has, so that its transfer
-- is later counted as lost.
-- trip_runs gives the key of each journey that a trip becomes. The first stands for all runs of frequencies.
-- `feeder` is the trip that travellers leave, and `onward` the one that they board.

with transfers as (
    select
        *,
        target.gtfs_number(coalesce(transfer_type, '0'), 0, 5)::integer as type
    from source.gtfs_transfers
),

trips as (
    select
        trip_id,
        min(journey_key) as journey_key
    from target.trip_runs
    group by all
),

-- The stations that no trip calls at directly. An id of one of these names the whole station.
stations as (
    select id
    from target.imported_stop_places

    except

    select id
    from target.imported_stops
)

select
    row_number as position,
    if(from_stop_id in (from stations), null, from_stop_id) as from_stop_id,
    if(transfers.from_stop_id in (from stations), transfers.from_stop_id, null) as from_stop_place_id,
    from_route_id as from_line_id,
    if(from_trip_id is null, null, coalesce(feeder.journey_key, -1)) as from_journey_key,
    if(to_stop_id in (from stations), null, to_stop_id) as to_stop_id,
    if(transfers.to_stop_id in (from stations), transfers.to_stop_id, null) as to_stop_place_id,
    to_route_id as to_line_id,
    if(to_trip_id is null, null, coalesce(onward.journey_key, -1)) as to_journey_key,
    ['recommended', 'recommended', 'minimum_time', 'forbidden', 'stay_seated', 'reboard'][type + 1] as kind,
    type = 1 as is_guaranteed,
    target.gtfs_number(min_transfer_time, 0, 1e7) as minimum_seconds
from transfers
left join trips as feeder on feeder.trip_id = from_trip_id
left join trips as onward on onward.trip_id = to_trip_id
where type is not null
    and (min_transfer_time is null or minimum_seconds is not null)
