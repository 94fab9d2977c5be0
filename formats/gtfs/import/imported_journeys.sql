-- One row per run of a trip. A run that frequencies give has its start in its id.

select
    journey_key,
    concat(trip_id, printf('-%02d%02d%02d', start // 3600, start // 60 % 60, start % 60)) as id,
    route_id as line_id,
    trip_short_name as public_code,
    case direction_id when '0' then 'outbound' when '1' then 'inbound' end as direction,
    service_id as calendar_id,
    case
        when trip_id in (select trip_id from source.gtfs_stop_times where start_pickup_drop_off_window is not null) then 'flexible'
        when start is null and trip_id in (select trip_id from source.gtfs_frequencies) then 'empty_frequency'
    end as fault
from target.trip_runs
left join source.gtfs_trips using (trip_id)
