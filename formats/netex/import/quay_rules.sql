-- One row per call of a journey and statement about its quay, other than the usual assignment of its stop point.
-- The narrower a statement is, the lower its rank, and the lowest that holds on a date wins.
-- stop_placings has the stop that each stop point is at each of its quays. `stops_row_id` is a journey's list of stops.

with assignments as materialized (
    select
        assigned.rowid as key,
        assigned.*,
        stop_id
    from source.netex_stop_assignments as assigned
    join target.stop_placings using (stop_point_id, quay_id)
    where coalesce(journey_id, pattern_id) is not null
        or varies_by_date
),

calls as not materialized (
    select
        row_id,
        position,
        stop_point_id,
        quay_id
    from target.journey_sources
    join source.netex_pattern_stops as stops on stops.pattern_row_id = stops_row_id
    where position is not null
),

-- The ids by which an assignment can mean each journey. A dated journey with its own times has those of its parent.
journey_names as (
    select
        row_id,
        unnest([id, parent_id]) as journey_id,
        null::date as only_date,
        unnest([2, 4]) as rank
    from source.netex_journeys

    union all

    select
        row_id,
        dated.id,
        date,
        1
    from source.netex_dated_journeys as dated
    join source.netex_journeys as journey on journey.id = journey_id
    join source.netex_operating_days as days on days.id = operating_day_id
    where date is not null
        and dated.id != journey.id
),

-- When each assignment is first valid, which is when its validities' first gaps end.
assignment_starts as (
    select
        key,
        max(ends_at) as valid_from
    from (
        select
            key,
            unnest(validity_ids) as validity_id
        from assignments
    )
    join target.validity_gaps using (validity_id)
    where starts_at = '0001-01-01'
    group by all
),

-- Of those for all journeys, the highest version wins, and then the one that starts last, as a diversion does.
for_all_journeys as (
    select
        *,
        row_number() over (order by lower_version desc nulls first, valid_from desc nulls last, key) as precedence
    from assignments
    left join assignment_starts using (key)
    where coalesce(journey_id, pattern_id) is null
)

select
    row_id,
    position,
    stop_point_id,
    stop_id,
    rank + if(validity_ids is null and only_date is null, 1, 0) as rank,
    key as assignment,
    validity_ids,
    only_date
from assignments
join journey_names using (journey_id)
join calls using (row_id, stop_point_id)

union all by name

select
    row_id,
    position,
    stop_point_id,
    stop_id,
    3 as rank
from calls
join target.stop_placings using (stop_point_id, quay_id)

union all by name

select
    row_id,
    position,
    stop_point_id,
    stop_id,
    if(assignments.validity_ids is null, 7, 6) as rank,
    key as assignment,
    assignments.validity_ids
from assignments
join source.netex_journeys using (pattern_id)
join calls using (row_id, stop_point_id)

union all by name

select
    row_id,
    position,
    stop_point_id,
    stop_id,
    8 as rank,
    key as assignment,
    validity_ids,
    precedence
from for_all_journeys
join calls using (stop_point_id)
