-- One row per station of the stops in `grouped_stops`, for each group by itself.

with in_order as (
    select
        *,
        id = min(id) over at_quay as is_first_at_quay,
        list_sort(list_distinct(flatten(list(modes) over at_quay))) as quay_modes
    from grouped_stops
    window at_quay as (partition by group_id, station_id, quay_id)
),

stations as (
    select
        group_id,
        station_id as id,
        min(in_order.id) as first_stop_id,
        arg_min(coalesce(stop_place_name, name), in_order.id) as name,
        arg_min(quay_modes, in_order.id) as modes,
        round(avg(latitude order by in_order.id), 7) as middle_latitude,
        round(avg(longitude order by in_order.id), 7) as middle_longitude,
        coalesce(
            list(
                struct_pack(
                    id := quay_id,
                    name,
                    modes := quay_modes,
                    latitude,
                    longitude,
                    platform_code,
                    description,
                    url,
                    private_code,
                    wheelchair_access,
                    zone_ids,
                    key_values
                )
                order by in_order.id
            ) filter (is_first_at_quay and quay_id is not null),
            []
        ) as quays
    from in_order
    group by group_id, station_id
)

select
    * exclude (latitude, longitude, middle_latitude, middle_longitude),
    coalesce(latitude, middle_latitude) as latitude,
    coalesce(longitude, middle_longitude) as longitude
from stations
left join stop_places using (id)
