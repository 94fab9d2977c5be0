-- stations_of(stops) gives one row per station of some stops, with the station's quays.
-- A station is a stop place, or one that is made up for a stop that has none.
-- The argument names a table with the columns of placed_stops (a stop's own, and its station_id) and two more:
-- - modes: the modes of the journeys that call at the stop.
-- - group_id: each group of stops gets stations of its own, as each line does in EPIP.
-- A station has the name and the modes of its first stop, and the other columns of its row in stop_places.
-- Without a position there, it lies in the middle of its stops.
-- Runs after: none

create temp macro stations_of(grouped_stops) as table
with at_quays as (
    select
        * exclude (modes),
        id = min(id) over at_quay as is_first_at_quay,
        list_sort(list_distinct(flatten(list(modes) over at_quay))) as modes_at_quay
    from query_table(grouped_stops)
    window at_quay as (partition by group_id, station_id, quay_id)
),

-- A quay has the columns of its first stop, except those that are about the stop point or the station.
with_quays as (
    select
        *,
        struct_pack(
            id := quay_id,
            modes := modes_at_quay,
            *columns(
                * exclude (
                    id,
                    source_id,
                    code,
                    quay_id,
                    stop_place_id,
                    stop_place_name,
                    gtfs,
                    station_id,
                    is_describable,
                    group_id,
                    is_first_at_quay,
                    modes_at_quay
                )
            )
        ) as quay
    from at_quays
),

stations as (
    select
        group_id,
        station_id as id,
        min(stop.id) as first_stop_id,
        arg_min(coalesce(stop_place_name, name), stop.id) as name,
        arg_min(modes_at_quay, stop.id) as modes,
        round(avg(latitude order by stop.id), 7) as middle_latitude,
        round(avg(longitude order by stop.id), 7) as middle_longitude,
        coalesce(list(quay order by stop.id) filter (is_first_at_quay and quay_id is not null), []) as quays
    from with_quays as stop
    group by group_id, station_id
)

select
    * exclude (latitude, longitude, middle_latitude, middle_longitude),
    coalesce(latitude, middle_latitude) as latitude,
    coalesce(longitude, middle_longitude) as longitude
from stations
left join stop_places using (id);
