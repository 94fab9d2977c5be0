-- One row per stop point that is defined or called at.
-- What its quay says of it outranks what it says itself, but for its name.

with stop_points as (
    select distinct on (id) *
    from (
        select
            *,
            rowid as row_index
        from source.netex_stop_points

        union all by name

        select distinct stop_point_id as id
        from source.netex_pattern_stops
        where position is not null
    )
    where id is not null
    order by id, row_index nulls last
),

owners as (
    select
        quay_id as id,
        min(id) as owner_id
    from (
        select
            id,
            unnest(quay_ids) as quay_id
        from source.places
    )
    group by all
),

places as (
    select distinct on (id) places.* replace (coalesce(stop_place_id, owner_id) as stop_place_id)
    from source.places
    left join owners using (id)
    order by id, version desc, places.rowid desc
),

-- A stop has one quay for all dates: the one that it has when the delivery is made, or else the one that it gets last.
assignments as (
    select distinct on (stop_point_id) assigned.*
    from
        source.netex_stop_assignments as assigned,
        (
            select max(try_cast(published_at[1:10] as date)) as today
            from source.netex_files
        )
    order by
        stop_point_id,
        (today < from_date or today > to_date) is true,
        to_date desc nulls first,
        assigned.rowid
),

placed as (
    select
        point,
        quay,
        stop_place,
        quay_id,
        -- One that we made for a stop that had none is no station.
        coalesce(quay.stop_place_id, assignments.stop_place_id) as named_place_id,
        not contains(named_place_id, ':StopPlace:at-') as is_station
    from stop_points as point
    left join assignments on stop_point_id = point.id
    left join places as quay on quay.id = quay_id
    left join places as stop_place on stop_place.id = coalesce(quay.stop_place_id, assignments.stop_place_id)
)

select
    point.id,
    target.as_given(point.id) as source_id,
    point.code,
    coalesce(point.name, quay.name, stop_place.name) as name,
    quay_id,
    if(is_station, named_place_id, null) as stop_place_id,
    if(is_station, stop_place.name, null) as stop_place_name,
    coalesce(quay.latitude, point.latitude, stop_place.latitude) as latitude,
    coalesce(quay.longitude, point.longitude, stop_place.longitude) as longitude,
    quay.public_code as platform_code,
    coalesce(quay.description, point.description) as description,
    coalesce(quay.url, point.url) as url,
    coalesce(quay.private_code, point.private_code) as private_code,
    quay.wheelchair_access,
    coalesce(quay.zone_ids, point.zone_ids, stop_place.zone_ids) as zone_ids,
    if(
        quay.key_values != point.key_values,
        to_json(quay.key_values::json[] || point.key_values::json[]),
        coalesce(quay.key_values, point.key_values)
    ) as key_values,
    point.gtfs
from placed
