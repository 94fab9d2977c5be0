-- One row per station of the stops in `grouped_stops`, for each group by itself.

with in_order as (
    select *, id = min(id) over (partition by group_id, station_id, quay_id) as is_first_at_quay from grouped_stops
)

select
    group_id,
    station_id as id,
    min(in_order.id) as first_stop_id,
    arg_min(coalesce(stop_place_name, name), in_order.id) as name,
    arg_min(mode, in_order.id) as mode,
    round(avg(latitude order by in_order.id), 7) as latitude,
    round(avg(longitude order by in_order.id), 7) as longitude,
    coalesce(
        list({id: quay_id, name: name, latitude: latitude, longitude: longitude} order by in_order.id)
            filter (is_first_at_quay and quay_id is not null),
        []
    ) as quays
from in_order
group by group_id, station_id
