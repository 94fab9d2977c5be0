-- One row per station of the stops in `grouped_stops`, for each group by itself.

with in_order as (
    select
        *,
        id = min(id) over at_quay as is_first_at_quay,
        list_sort(list_distinct(flatten(list(modes) over at_quay))) as quay_modes
    from grouped_stops
    window at_quay as (partition by group_id, station_id, quay_id)
)

select
    group_id,
    station_id as id,
    min(in_order.id) as first_stop_id,
    arg_min(coalesce(stop_place_name, name), in_order.id) as name,
    arg_min(quay_modes, in_order.id) as modes,
    round(avg(latitude order by in_order.id), 7) as latitude,
    round(avg(longitude order by in_order.id), 7) as longitude,
    coalesce(
        list({id: quay_id, name: name, modes: quay_modes, latitude: latitude, longitude: longitude} order by in_order.id)
            filter (is_first_at_quay and quay_id is not null),
        []
    ) as quays
from in_order
group by group_id, station_id
