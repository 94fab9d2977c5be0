-- One row per stop of each path, under the id of the path's shape. A path is a shape with one sequence of stops.
-- trip_paths gives each trip its path. `position` orders the stops, and `item` is what is needed to cut the shape.
-- Nullable: position, point, distance

-- All trips of a path have the same stops, so the first stands for them all.
with examples as (
    select
        shape_id,
        path_id,
        min(trip_id) as trip_id
    from target.trip_paths
    group by all
)

select
    shape_id as id,
    try_cast(stop_sequence as double) as position,
    {
        path: path_id,
        point: if(latitude + longitude is null, null, [latitude, longitude])::double[2],
        distance: target.gtfs_number(shape_dist_traveled, 0, 1e15)
    } as item
from source.gtfs_stop_times
join examples using (trip_id)
left join target.imported_stops on imported_stops.id = stop_id
