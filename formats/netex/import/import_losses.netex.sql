-- One row per kind of thing that the NeTEx reader took, and that has no place in the timetable after all.
-- The summary lists these under "not carried", beside the elements that the reader never took.
-- The source tables have what the reader took. `row_id` numbers the journeys and patterns there, whose ids may repeat.
-- A template is a TemplateServiceJourney, which stands for one journey per headway.

-- The NeTEx journeys that are in the timetable. journey_runs ties those of the timetable to those of the input, and
-- journey_sources gives their patterns.
with kept as (
    select distinct
        row_id,
        pattern_row_id,
        stops_row_id
    from target.kept_journeys
    join target.journey_runs using (journey_key)
    join target.journey_sources using (row_id)
),

used_patterns as (
    select id
    from source.netex_patterns
    semi join kept on pattern_row_id = netex_patterns.row_id
),

-- The input's ids of the stops that are in the timetable. stop_quays ties each to its id there.
used_stop_ids as (
    select id
    from target.stop_quays
    semi join (select id as stop_id from target.stops) using (stop_id)
),

used_stops as (
    from target.imported_stops where id in (from used_stop_ids)
),

used_places as (
    select unnest([quay_id, stop_place_id]) as id from used_stops
),

-- A stop point and its quay may both give a detail, and a stop keeps only one. Each pair is what was given, and what
-- the stop has.
stop_details as (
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
),

-- For each detail of each line, how many different values the line's versions and copies give.
line_details as (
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
),

lines_patterns_and_journeys as (
    select id
    from source.netex_lines

    union all

    select id
    from source.netex_patterns

    union all

    select id
    from source.netex_journeys
),

-- The objects that can have a notice in the timetable, by the ids that the input gave them.
notice_holders as (
    select target.as_given(id) as id
    from lines_patterns_and_journeys

    union all

    select id
    from source.netex_pattern_stops

    union all

    select id
    from source.netex_passing_times
)

select
    'patterns that no journey follows' as what,
    count(distinct id) as total
from source.netex_patterns
where id not in (from used_patterns)

union all

select
    'quays and stop places that no journey calls at',
    count(distinct id)
from source.places
anti join used_places using (id)
-- A stand-in is a stop place that our own writer made up, for a stop without a station.
where not target.is_stand_in_place(id)

union all

select
    'second names, codes and descriptions of stops',
    count(*)
from stop_details
where pair[1] != pair[2]

union all

select
    'second assignments of stops',
    count(distinct (stop_point_id, quay_id))
from source.netex_stop_assignments
anti join target.stop_placings using (stop_point_id, quay_id)
where stop_point_id in (select id from used_stops)
    and quay_id is not null
    and lower_version is null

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
from line_details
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
anti join notice_holders on id = object_id
