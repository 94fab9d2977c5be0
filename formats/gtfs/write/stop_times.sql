-- One row per call of a journey. The tables count from noon minus 12 hours, as GTFS does.

with calls as (
    select
        pattern_id,
        position,
        gtfs_id,
        nullif(front_text, first_value(front_text) over (partition by pattern_id order by position)) as stop_headsign,
        case when request_method is null then 0 when request_method = 'phoneCall' then 2 else 3 end as allowed,
        if(can_board, allowed, 1) as pickup_type,
        if(can_alight, allowed, 1) as drop_off_type
    from pattern_stops
    join pattern_signs using (pattern_id, position)
    join stop_ids on stop_ids.id = stop_id
    left join destinations on destinations.id = shown_id
)

select
    journey_id as trip_id,
    printf('%02d:%02d:%02d', arrives // 3600, arrives // 60 % 60, arrives % 60) as arrival_time,
    printf('%02d:%02d:%02d', departs // 3600, departs // 60 % 60, departs % 60) as departure_time,
    gtfs_id as stop_id,
    position as stop_sequence,
    stop_headsign,
    pickup_type,
    drop_off_type
from trip_times
join calls using (pattern_id, position)
order by trip_number, position
