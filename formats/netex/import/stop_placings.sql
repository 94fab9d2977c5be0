-- One row per stop point and quay that journeys may call at.
-- A stop of the timetable has one quay. So a stop point that some journeys or dates have at another quay than its usual
-- one is another stop there: the stop point whose usual quay that is, or else a new one such as B-at-3fa9c1.

with publication as (
    select target.published_on() as published_on
),

for_all_journeys as materialized (
    select
        *,
        rowid as row_index
    from source.netex_stop_assignments
    where journey_id is null
        and pattern_id is null
        and is_flexible is not true
),

-- The usual quay is the one that a stop point has when the delivery is published, or else the one that it gets last.
usual as materialized (
    select distinct on (stop_point_id)
        stop_point_id,
        quay_id,
        stop_place_id
    from for_all_journeys, publication
    order by
        stop_point_id,
        (published_on < from_date or published_on > to_date) is true,
        lower_version desc nulls first,
        to_date desc nulls first,
        row_index
),

-- Several quays with one validity are alternatives that nothing chooses between, and the first of them counts.
varying as (
    select stop_point_id
    from for_all_journeys
    where quay_id is not null
    group by all
    having count(distinct quay_id) > 1
        and count(distinct coalesce(validity_ids, [])) > 1
),

others as (
    select
        stop_point_id,
        quay_id
    from source.netex_stop_assignments
    where coalesce(journey_id, pattern_id) is not null
        or stop_point_id in (from varying)

    union

    select
        stop_point_id,
        quay_id
    from source.netex_pattern_stops
),

residents as (
    select
        quay_id,
        min(stop_point_id) as resident_id
    from usual
    semi join source.netex_stop_points on id = stop_point_id
    group by all
),

placings as (
    select
        stop_point_id as stop_id,
        false as is_borrowed,
        *
    from usual

    union all by name

    select
        coalesce(resident_id, concat(stop_point_id, '-at-', md5(quay_id)[1:6])) as stop_id,
        resident_id is not null as is_borrowed,
        stop_point_id,
        quay_id
    from others
    left join residents using (quay_id)
    anti join usual using (stop_point_id, quay_id)
    where quay_id is not null
)

select
    *,
    stop_point_id in (from varying) is true as varies_by_date
from placings
where stop_point_id is not null
