-- One row per object that has something which could change dates, times or stops, and which the import cannot follow.
-- They are added to doubted_objects. journey_doubts then finds the journeys that depend on one, and explains the names.
-- The reader describes such an element in the column `unread` of its object's row.
-- A validity is the set of conditions, such as ValidBetween, that one frame or object has.

with marked as (
    select
        concat('journey ', row_id) as object,
        file,
        unread
    from source.netex_journeys

    union all

    select
        concat('pattern ', row_id),
        file,
        unread
    from source.netex_patterns

    union all

    select
        concat('netex_headways ', id),
        file,
        unread
    from source.netex_headways

    union all

    select
        concat('netex_timebands ', id),
        file,
        unread
    from source.netex_timebands

    union all

    select
        target.duration_owner(journey_row_id, pattern_row_id, demand_type_id),
        file,
        unread
    from source.netex_durations

    union all

    select
        concat('netex_journeys ', journey_id),
        file,
        unread
    from source.netex_dated_journeys
),

marked_in_calendars as (
    select
        concat('netex_day_types ', id) as object,
        file,
        unread
    from source.netex_day_types

    union all

    select
        concat('netex_day_types ', day_type_id),
        file,
        unread
    from source.netex_day_assignments

    union all

    select
        concat('netex_periods ', id),
        file,
        unread
    from source.netex_periods

    union all

    select
        concat('netex_operating_days ', id),
        file,
        unread
    from source.netex_operating_days
),

-- The objects that can have a validity and be withdrawn.
holders as materialized (
    select
        concat('netex_lines ', id) as object,
        id,
        validity_ids,
        is_withdrawn
    from source.netex_lines

    union all

    select
        concat('netex_routes ', id),
        id,
        validity_ids,
        is_withdrawn
    from source.netex_routes

    union all

    select
        concat('pattern ', row_id),
        id,
        validity_ids,
        is_withdrawn
    from source.netex_patterns

    union all

    select
        concat('journey ', row_id),
        id,
        validity_ids,
        false
    from source.netex_journeys

    union all

    select
        concat('netex_day_types ', id),
        id,
        validity_ids,
        false
    from source.netex_day_types
),

-- The conditions that name their object, each with the validities that have it.
naming_conditions as (
    select
        conditions.id as condition_id,
        object_id,
        list(validities.id) as in_validities
    from source.netex_conditions as conditions
    left join source.netex_validities as validities on validities.condition_id = conditions.id
    where object_id is not null
        and limits_nothing is not true
    group by all
),

demand_types as (
    select
        id as demand_type_id,
        flatten(list(validity_ids)) as validity_ids
    from source.netex_demand_types
    where validity_ids is not null
    group by all
),

-- The journeys in which single stops or times have validities.
with_parts as materialized (
    select
        journey.row_id as key,
        calendar_id,
        list_concat(journey.part_validity_ids, patterns.part_validity_ids, demand_types.validity_ids) as validity_ids
    from source.netex_journeys as journey
    join target.journey_sources using (row_id)
    left join source.netex_patterns as patterns on patterns.row_id = pattern_row_id
    left join demand_types on demand_types.demand_type_id = if(timing_id is null, null, journey.demand_type_id)
    where coalesce(journey.part_validity_ids, patterns.part_validity_ids, demand_types.validity_ids) is not null
),

-- The dated journeys that have validities, each with its own day.
limited_days as materialized (
    select
        journey_id as key,
        dated.validity_ids,
        unnest(dated.validity_ids) as validity_id,
        date
    from source.netex_dated_journeys as dated
    join source.netex_operating_days as days on days.id = operating_day_id
    where date is not null
),

limited_quays as (
    select
        row_id as key,
        validity_ids
    from target.quay_rules
),

part_dates as (
    select
        key,
        unnest(validity_ids) as validity_id,
        date
    from with_parts
    join target.imported_dates using (calendar_id)
)

select
    object,
    'not_understood' as reason,
    concat(file, ': ', unread, ' is not understood') as detail
from marked
where unread is not null

union all

select
    object,
    'calendar_not_understood',
    concat(file, ': ', unread, ' is not understood')
from marked_in_calendars
where unread is not null

union all

-- A line or a route is withdrawn only if all its copies are.
select
    object,
    'cancelled',
    concat(min(id), ' is inactive or deleted')
from holders
group by object
having bool_and(coalesce(is_withdrawn, false))

union all

select
    object,
    'calendar_not_understood',
    concat('The condition ', condition_id, ' names ', object_id, ', which does not name it in turn')
from naming_conditions
join holders on target.as_given(id) = object_id
where list_has_any(validity_ids, in_validities) is not true

union all

select
    concat('journey ', key),
    'not_understood',
    concat('One of its stops or times is not valid on ', min(date))
from target.ruled_out('part_dates')
group by key

union all

select
    concat('journey ', key),
    'not_understood',
    not_understood
from target.valid_spans('with_parts')
where not_understood is not null

union all

select
    concat('netex_journeys ', key),
    'calendar_not_understood',
    concat('Its dated journey for ', min(date), ' is not valid on that day')
from target.ruled_out('limited_days')
group by key

union all

select
    concat('netex_journeys ', key),
    'calendar_not_understood',
    not_understood
from target.valid_spans('limited_days')
where not_understood is not null

union all

select
    concat('journey ', row_id),
    'not_understood',
    concat('On one day it has the pattern ', dated.pattern_id, ', and no times for that')
from source.netex_dated_journeys as dated
join source.netex_journeys as journey on journey.id = journey_id
where dated.pattern_id != journey.pattern_id
    and not target.is_called_off(dated.alteration)

union all

select
    target.duration_owner(journey_row_id, pattern_row_id, demand_type_id),
    'ambiguous',
    concat('It has several run or wait times for ', coalesce(link_id, point_id))
from source.netex_durations
group by journey_row_id, pattern_row_id, demand_type_id, link_id, point_id
having min(seconds) != max(seconds)

union all

select
    concat('journey ', row_id),
    'not_understood',
    'It names no TimeDemandType, and a TimeDemandTypeAssignment, which is not read, may give it one'
from source.netex_journeys
join target.journey_sources using (row_id)
where timing_id is not null
    and demand_type_id is null
    and exists (from source.netex_unread_objects where element = 'TimeDemandTypeAssignment')

union all

select
    concat('journey ', row_id),
    'ambiguous',
    concat('It is assigned to several quays at ', ambiguous_point_id)
from target.quay_variants
where ambiguous_point_id is not null

union all

select
    concat('journey ', key),
    'not_understood',
    not_understood
from target.valid_spans('limited_quays')
where not_understood is not null

union all

select
    concat('netex_stop_points ', stop_point_id),
    'flexible',
    concat('Its stop ', stop_point_id, ' is an area')
from source.netex_stop_assignments
group by stop_point_id
having bool_and(coalesce(is_flexible, false))
