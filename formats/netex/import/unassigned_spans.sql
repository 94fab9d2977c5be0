-- One row per calendar and day type that no DayTypeAssignment names, where a validity gives the dates instead.
-- An example is a day type "Mondays" on a journey that is valid from May to August.
-- A calendar is all that decides a journey's dates: its day types, its validities and its dated journeys.
-- A validity is the set of conditions, such as ValidBetween, that one frame or object has. It `is_own` if it is an
-- object's.
-- target.valid_spans gives the first and last dates that a row's validities allow, as valid_from and valid_until.
-- assigned_spans has one row per DayTypeAssignment. `not_understood` says why some dates cannot be worked out.

with day_types as (
    select
        id as day_type_id,
        any_value(validity_ids) as type_validity_ids,
        bool_or(
            len(days_of_week) > 0
            or len(weeks_of_month) > 0
            or coalesce(month, day_of_month) is not null
            or not_understood is not null
        ) as has_properties,
        min(file || ': ' || not_understood) as property_not_understood
    from source.netex_day_types
    group by all
),

dated_journeys as (
    select journey_id
    from source.netex_dated_journeys
    where journey_id is not null
        and not target.is_called_off(alteration)
),

-- A calendar without day types has one row with a null, unless dated journeys give it its dates.
calendar_day_types as (
    select
        calendar_id,
        validity_ids,
        unnest(if(len(day_type_ids) > 0, list_distinct(day_type_ids), [null])) as day_type_id
    from target.netex_calendars
    where len(day_type_ids) > 0
        or journey_id is null
        or journey_id not in (select journey_id from dated_journeys)
),

unassigned as materialized (
    select
        concat(calendar_id, ' ', day_type_id) as key,
        calendar_id,
        day_type_id,
        list_concat(validity_ids, type_validity_ids) as validity_ids,
        has_properties,
        property_not_understood
    from calendar_day_types
    anti join target.assigned_spans using (day_type_id)
    left join day_types using (day_type_id)
),

unassigned_validities as (
    select
        key,
        unnest(validity_ids) as validity_id
    from unassigned
),

-- Those whose own validity picks single dates, by bits, day types or operating days.
with_picked_dates as (
    select key
    from unassigned_validities
    semi join (
        from target.validity_conditions
        where is_listed
            and is_own
            and is_available
    ) using (validity_id)
)

select
    key,
    calendar_id,
    day_type_id,
    validity_ids,
    valid_from as first_date,
    valid_until as last_date,
    coalesce(
        valid.not_understood,
        if(key in (from with_picked_dates), null, property_not_understood),
        if(
            valid_from is null or valid_until is null,
            concat('The day type ', day_type_id, ' has no assignment, and its validity has no start or no end'),
            null
        ),
        if(
            valid_until - valid_from > target.longest_period(),
            'Its validity is longer than the limit of 100 years. Give it an earlier end',
            null
        )
    ) as not_understood
from unassigned
join target.valid_spans('unassigned') as valid using (key)
where key in (from with_picked_dates)
    -- A frame's validity is enough only in a delivery that has no assignments at all. In any other, a day type
    -- without an assignment is one that is not in use.
    or (has_properties and (has_own_validity or not exists (from source.netex_day_assignments)))
