-- One row per stop point that is defined, or is called at and given a quay. stop_placings adds a row for each
-- further quay that a stop point has.
-- Where the stop point and its quay both give a detail, the quay's counts. Only the name is the stop point's own first.
-- A position that is a placeholder, such as 0, 0, counts as none.

-- A stop point that is not defined is known all the same if an assignment or the user's table of quays places it.
with mentioned_stop_points as (
    select
        *,
        rowid as row_index
    from source.netex_stop_points

    union all by name

    select distinct stop_point_id as id
    from source.netex_pattern_stops
    where position is not null
        and (
            stop_point_id in (select stop_point_id from target.stop_placings)
            or stop_point_id in (select stop_id from source.given_quays)
        )
),

stop_points as (
    select distinct on (id) * replace (if(is_placeholder(latitude, longitude), null, latitude) as latitude)
    from mentioned_stop_points
    where id is not null
    order by id, row_index nulls last
),

listed_quays as (
    select
        id as stop_place_id,
        unnest(quay_ids) as quay_id
    from source.places
),

-- A quay need not name its stop place: the stop place may list the quay instead.
owners as (
    select
        quay_id as id,
        min(stop_place_id) as owner_id
    from listed_quays
    group by all
),

-- The highest version of each quay and stop place.
places as (
    select distinct on (id)
        places.* replace (
            coalesce(stop_place_id, owner_id) as stop_place_id,
            if(is_placeholder(latitude, longitude), null, latitude) as latitude
        )
    from source.places
    left join owners using (id)
    order by id, version desc, places.rowid desc
),

-- A stop point is a stop even if nothing assigns it to a quay.
stops as (
    from target.stop_placings
    where not is_borrowed

    union all by name

    select
        id as stop_id,
        id as stop_point_id
    from stop_points
    anti join target.stop_placings on stop_id = id
),

-- Each stop with its stop point, its quay and its stop place, each as a whole row.
placed as (
    select
        stop_id,
        point,
        quay,
        stop_place,
        quay_id,
        coalesce(quay.stop_place_id, stops.stop_place_id) as named_place_id,
        -- A stand-in is a stop place that our own writer made up, for a stop without a station.
        not target.is_stand_in_place(named_place_id) as is_station
    from stops
    join stop_points as point on point.id = stop_point_id
    left join places as quay on quay.id = quay_id
    left join places as stop_place on stop_place.id = coalesce(quay.stop_place_id, stops.stop_place_id)
)

select
    stop_id as id,
    -- The reader adds a suffix where different stop points have one id. as_given removes it.
    target.as_given(point.id) as source_id,
    point.code,
    coalesce(point.name, quay.name, stop_place.name) as name,
    quay_id,
    if(is_station, named_place_id, null) as stop_place_id,
    if(is_station, stop_place.name, null) as stop_place_name,
    coalesce(quay.latitude, point.latitude, stop_place.latitude) as latitude,
    case
        when quay.latitude is not null then quay.longitude
        when point.latitude is not null then point.longitude
        when stop_place.latitude is not null then stop_place.longitude
    end as longitude,
    quay.public_code as platform_code,
    coalesce(quay.description, point.description) as description,
    coalesce(quay.url, point.url) as url,
    coalesce(quay.private_code, point.private_code) as private_code,
    quay.wheelchair_access,
    coalesce(quay.zone_ids, point.zone_ids, stop_place.zone_ids) as zone_ids,
    -- Where the quay and the stop point have different lists of keys, the stop gets both.
    if(
        quay.key_values != point.key_values,
        to_json(quay.key_values::json[] || point.key_values::json[]),
        coalesce(quay.key_values, point.key_values)
    ) as key_values,
    point.gtfs
from placed
