-- One row per point of a shape. `position` orders the points of one shape, and `item` is what is needed to cut it.
-- links.ts asks only for shapes whose points can all be read, so no coordinate that it gets is null.
-- Nullable: distance

select
    shape_id as id,
    [target.gtfs_number(shape_pt_sequence, 0, 1e15), row_number] as position,
    {
        point: [target.gtfs_number(shape_pt_lat, -90, 90), target.gtfs_number(shape_pt_lon, -180, 180)]::double[2],
        distance: target.gtfs_number(shape_dist_traveled, 0, 1e15)
    } as item
from source.gtfs_shapes
