-- One row per trip whose shape has at least two points, all of which can be read.
-- Trips with the same shape and the same stops get the same path_id, so the shape is cut only once for them all.
-- A path is a shape with one sequence of stops. A later step cuts the shape at those stops, into links.

with shapes as (
    select shape_id
    from source.gtfs_shapes
    group by all
    having count(*) > 1
        and count(*) = count(
            target.gtfs_number(shape_pt_lat, -90, 90)
            + target.gtfs_number(shape_pt_lon, -180, 180)
            + target.gtfs_number(shape_pt_sequence, 0, 1e15)
        )
),

trips as (
    select
        trip_id,
        arg_min(shape_id, row_number) as shape_id
    from source.gtfs_trips
    semi join shapes using (shape_id)
    group by all
)

select
    trip_id,
    shape_id,
    concat(hex(stops_key), ' ', shape_id) as path_id
from (
    select
        trip_id,
        bit_xor(md5_number(concat_ws(' ', stop_sequence, stop_id, shape_dist_traveled))) as stops_key
    from source.gtfs_stop_times
    where exists (from shapes)
    group by all
)
join trips using (trip_id)
