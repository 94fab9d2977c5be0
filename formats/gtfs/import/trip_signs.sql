-- One row per trip with a headsign that the timetable's calls cannot hold, so that GTFS output can give it back.
-- That is a trip_headsign that differs from the sign at the first stop, or a change of sign at the last stop.

-- The last stop time of each trip that has any stop_headsign.
with signs as (
    select
        trip_id,
        stop_headsign,
        first_value(stop_headsign) over whole as first_sign,
        lag(coalesce(stop_headsign, '')) over whole as sign_before
    from source.gtfs_stop_times
    where trip_id in (select trip_id from source.gtfs_stop_times where stop_headsign is not null)
    window whole as (partition by trip_id order by try_cast(stop_sequence as double) rows unbounded preceding)
    qualify lead(true) over whole is null
)

select distinct on (trip_id)
    trip_id,
    coalesce(first_sign != trip_headsign, false) as has_other_first_sign,
    if(stop_headsign != sign_before, stop_headsign, null) as own_last_sign,
    coalesce(stop_headsign is null and sign_before != '', false) as lacks_last_sign
from signs
join source.gtfs_trips using (trip_id)
where has_other_first_sign
    or own_last_sign is not null
    or lacks_last_sign
order by trip_id, row_number
