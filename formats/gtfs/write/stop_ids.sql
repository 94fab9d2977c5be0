-- One row per stop and named station, with its id in GTFS. It asks for the first of these that it has:
-- 1. the id that GTFS input gave it,
-- 2. an airport's code, such as BOO,
-- 3. its id in the national stop register,
-- 4. the last part of its NeTEx id.
-- Stop points at one quay are one stop in GTFS, unless GTFS input gave each an id. Only the first of them is written.
-- If two ask for the same id, they keep their whole NeTEx ids, but one that alone had it from GTFS input gets it.
-- Runs after: timetable/views.sql

-- All the stops of flights are airports. Where flights were merged with other data, an airport is a stop of an air line
-- whose id is made from its code. The lines are those of the whole timetable, so that a filter changes no id.
with airports as (
    select id
    from stops, dataset
    where is_flights
        or (
            split_part(local_part(id), '-', 1) = code
            and id in (
                select stop_id
                from whole_table('pattern_stops')
                join whole_table('patterns') as patterns on patterns.id = pattern_id
                join whole_table('lines') as lines on lines.id = line_id
                where mode = 'air'
            )
        )
),

named_stations as (
    select distinct stop_place_id as id
    from stops
    where stop_place_id is not null
        and stop_place_name is not null
),

-- `own_id` is the id from GTFS input. `first_id` is the stop point that is written for this one: itself, or the first
-- at its quay.
stop_points as (
    select
        id,
        quay_id,
        gtfs ->> 'stop_id' as own_id,
        if(own_id is null, min(id) over (partition by coalesce(quay_id, id)), id) as first_id
    from stops
),

places as (
    select
        id,
        own_id,
        first_id,
        if(is_national(quay_id) and first_id not in (from airports), quay_id, local_part(first_id)) as usual_id
    from stop_points

    union all

    select
        id,
        gtfs ->> 'stop_id',
        id,
        if(is_national(id), id, local_part(id))
    from named_stations
    left join stop_places using (id)
),

requests as (
    select
        first_id,
        arg_min(coalesce(own_id, usual_id), id) as wanted_id,
        bool_or(own_id is not null and id = first_id) as is_own
    from places
    group by all
),

granted as (
    select
        first_id,
        if(
            count(*) over rivals = 1 or (is_own and count(*) filter (is_own) over rivals = 1),
            wanted_id,
            first_id
        ) as gtfs_id
    from requests
    window rivals as (partition by wanted_id)
)

select
    id,
    gtfs_id,
    first_id,
    id = first_id as is_first
from places
join granted using (first_id)
