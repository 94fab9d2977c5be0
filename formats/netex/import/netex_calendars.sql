-- One row per calendar, with the first thing about it that is not understood.
-- A calendar is all that decides a journey's dates: its day types, its validities and its dated journeys.
-- A validity is the set of conditions, such as ValidBetween, that one frame or object has.
-- journey_sources gives each journey its calendar_id, and in `replaced_in` the dates on which a higher version takes
-- over.
-- assigned_spans has one row per DayTypeAssignment. `not_understood` says why some dates cannot be worked out.

-- Journeys with one calendar have all those alike, so the first journey stands for the others.
with first_journeys as (
    select min(row_id) as row_id from target.journey_sources group by calendar_id
),

calendars as materialized (
    select
        calendar_id as key,
        id as journey_id,
        day_type_ids,
        journey_sources.validity_ids,
        replaced_in
    from first_journeys
    join target.journey_sources using (row_id)
    join source.netex_journeys using (row_id)
),

calendar_day_types as (
    select
        key,
        unnest(day_type_ids) as day_type_id
    from calendars
),

calendar_validities as (
    select
        key,
        unnest(validity_ids) as validity_id
    from calendars
),

day_types as (
    select
        day_type_id,
        min(not_understood) as not_understood
    from target.assigned_spans
    group by all
),

-- What is wrong with each calendar's day types.
of_day_types as (
    select
        key,
        min(not_understood) as day_type_flaw
    from calendar_day_types
    left join day_types using (day_type_id)
    group by all
),

condition_day_types as (
    select
        id as condition_id,
        unnest(day_type_ids) as day_type_id
    from source.netex_conditions
    where day_bits is null
),

-- What is wrong with the day types by which a calendar's validity conditions pick their dates.
-- A condition is_listed if it picks single dates.
of_conditions as (
    select
        key,
        min(day_types.not_understood) as condition_flaw
    from calendar_validities
    join (from target.validity_conditions where is_listed) using (validity_id)
    left join condition_day_types using (condition_id)
    left join day_types using (day_type_id)
    group by all
)

select
    key as calendar_id,
    journey_id,
    day_type_ids,
    validity_ids,
    replaced_in,
    coalesce(not_understood, day_type_flaw, condition_flaw) as detail,
    if(detail is null, null, 'calendar_not_understood') as fault
from calendars
left join target.valid_spans('calendars') using (key)
left join of_day_types using (key)
left join of_conditions using (key)
