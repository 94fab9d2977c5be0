-- One row per kind of thing that the NeTEx reader took, and that has no place in the timetable after all.

with kept as (
    select distinct
        row_id,
        pattern_row_id,
        stops_row_id
    from target.kept_journeys
    join target.journey_runs using (journey_key)
    join target.journey_sources using (row_id)
),

used_stops as (
    from target.imported_stops
    where id in (
        select id
        from target.stop_quays
        semi join (select id as stop_id from target.stops) using (stop_id)
    )
),

used_places as (
    select unnest([quay_id, stop_place_id]) as id from used_stops
),

own_details as (
    select
        unnest([
            (point.description, stop.description),
            (point.url, stop.url),
            (point.private_code, stop.private_code),
            (quay.name, stop.name)
        ]) as pair
    from used_stops as stop
    join source.netex_stop_points as point using (id)
    left join source.places as quay on quay.id = quay_id
)

select
    'patterns that no journey follows' as what,
    count(distinct id) as total
from source.netex_patterns
where id not in (
    select id
    from source.netex_patterns
    semi join kept on pattern_row_id = netex_patterns.row_id
)

union all

select
    'quays and stop places that no journey calls at',
    count(distinct id)
from source.places
anti join used_places using (id)
where not contains(id, ':StopPlace:at-')

union all

select
    'second names, codes and descriptions of stops',
    count(*)
from own_details
where pair[1] != pair[2]

union all

select
    'second assignments of stops',
    count(distinct (stop_point_id, quay_id)) - count(distinct stop_point_id)
from source.netex_stop_assignments
where stop_point_id in (select id from used_stops)

union all

select
    'signs that no journey shows',
    count(distinct front_text)
from source.netex_destinations
anti join target.destinations using (front_text)

union all

select
    'ids of dated journeys that do not run, or are of a template',
    greatest(0, count(id) - (select count(*) from target.dated_journey_ids))
from source.netex_dated_journeys

union all

select
    'blocks of templates, or that hold on only some dates of a journey',
    count(distinct block_id)
from target.journey_blocks
semi join kept using (row_id)
where not is_kept

union all

select
    'other details in a second version or copy of a line',
    count(*)
from (
    select
        unnest([
            count(distinct name),
            count(distinct public_code),
            count(distinct description),
            count(distinct url),
            count(distinct private_code),
            count(distinct key_values),
            count(distinct colour),
            count(distinct submode)
        ]) as variants
    from source.netex_lines
    group by id
)
where variants > 1

union all

select
    'train numbers beside a public code',
    count(*)
from source.netex_journeys
join source.netex_train_numbers as numbers on numbers.id = train_number_id
where number != public_code

union all

select
    'names of routes beside those of their patterns',
    count(distinct routes.id)
from source.netex_routes as routes
join source.netex_patterns as patterns on routes.id = route_id
where routes.name != patterns.name

union all

select
    'notices of other things than lines, patterns, calls and journeys',
    count(*)
from source.netex_notice_assignments
anti join (
    select target.as_given(id) as id
    from (
        select id
        from source.netex_lines

        union all

        select id
        from source.netex_patterns

        union all

        select id
        from source.netex_journeys
    )

    union all

    select id
    from source.netex_pattern_stops

    union all

    select id
    from source.netex_passing_times
) on id = object_id
