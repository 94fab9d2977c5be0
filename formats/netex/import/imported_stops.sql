-- One row per stop point that is defined or called at, placed by its quay where that is known.

with stop_points as (
    select distinct on (id) *
    from (
        select *, rowid as row_index from source.netex_stop_points
        union all by name
        select distinct stop_point_id as id from source.netex_pattern_stops
    )
    where id is not null
    order by id, row_index nulls last
),

places as (
    from source.register_places
    union all by name
    from source.places anti join source.register_places using (id)
),

assignments as (
    select distinct on (stop_point_id) * from source.netex_stop_assignments order by stop_point_id, rowid
)

select
    stop_points.id,
    code,
    coalesce(stop_points.name, quay.name, stop_place.name) as name,
    quay_id,
    coalesce(quay.stop_place_id, assignments.stop_place_id) as stop_place_id,
    stop_place.name as stop_place_name,
    coalesce(quay.latitude, stop_points.latitude, stop_place.latitude) as latitude,
    coalesce(quay.longitude, stop_points.longitude, stop_place.longitude) as longitude
from stop_points
left join assignments on stop_point_id = stop_points.id
left join places as quay on quay.id = quay_id
left join places as stop_place on stop_place.id = coalesce(quay.stop_place_id, assignments.stop_place_id)
