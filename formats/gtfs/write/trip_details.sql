-- One row per trip that is written, with its number in the order of the files, its service, its shape and its headsign.
-- A service and a shape have the id that GTFS input gave them, unless several would then share it.
-- The headsign is the sign at the first stop, unless GTFS input gave the trip another or none.
-- trip_ids has each journey's trip, and journey_services an id for its set of dates (`dates_id` here). shape_hops has
-- the stop-to-stop links of each pattern's shape. The JSON column `gtfs` has what GTFS input said of a journey.
-- Runs after: timetable/services.sql, formats/gtfs/write/trip_ids.sql, formats/gtfs/write/shape_hops.sql

with shapes as (
    select
        pattern_id,
        md5(array_to_string(in_order(list({place: position, item: link_id})), ' '))[1:16] as shape_key,
        count(*) as links
    from shape_hops
    group by all
),

first_signs as (
    select
        pattern_id,
        front_text as first_sign
    from pattern_stops
    join destinations on id = destination_id
    where position = 1
),

trips as materialized (
    select
        trip_ids.*,
        service_id as dates_id,
        shape_key,
        links,
        if((gtfs ->> 'has_headsign') = 'false', null, coalesce(gtfs ->> 'trip_headsign', first_sign)) as headsign,
        -- The stop_headsign that GTFS input gave the last call. It is empty text if the input gave it none.
        if((gtfs ->> 'has_last_headsign') = 'false', '', gtfs ->> 'last_headsign') as last_headsign,
        gtfs ->> 'service_id' as own_service_id,
        gtfs ->> 'shape_id' as own_shape_id
    from trip_ids
    join journeys on id = journey_id
    join journey_services using (journey_id)
    left join shapes on shapes.pattern_id = trip_ids.pattern_id
    left join first_signs on first_signs.pattern_id = trip_ids.pattern_id
    where is_written
),

kept_service_ids as (
    select own_service_id as id
    from trips
    group by all
    having min(dates_id) = max(dates_id)
        and own_service_id not in (select dates_id from trips where own_service_id is null)
),

-- Trips that share a shape may use different parts of it, and the longest keeps the id.
longest as (
    select
        own_shape_id as id,
        arg_max(shape_key, (links, shape_key)) as longest_key
    from trips
    group by all
)

select
    row_number() over (order by line_id, journey_id) as trip_number,
    trips.* exclude (own_service_id, own_shape_id, shape_key, links),
    coalesce(kept_service_ids.id, dates_id) as service_id,
    case
        when shape_key = longest_key then own_shape_id
        when shape_key is not null then concat_ws('-', own_shape_id, shape_key)
    end as shape_id
from trips
left join kept_service_ids on kept_service_ids.id = own_service_id
left join longest on longest.id = own_shape_id
