-- One row per calendar, with the first thing about it that is not understood or not defined.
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

-- A day type is known if an assignment gives it dates, or if it is defined and has no assignment.
day_type_mentions as (
    select
        day_type_id,
        not_understood,
        kind is not null as is_known
    from target.assigned_spans

    union all

    select
        id as day_type_id,
        null as not_understood,
        true as is_known
    from source.netex_day_types
    anti join target.assigned_spans on id = day_type_id
),

day_types as (
    select
        day_type_id,
        min(not_understood) as not_understood,
        bool_or(is_known) as is_known
    from day_type_mentions
    group by all
),

-- What is wrong with each calendar's day types.
of_day_types as (
    select
        key,
        min(not_understood) as day_type_flaw,
        min(day_type_id) filter (is_known is not true) as unknown_day_type_id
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
-- A condition is_listed if it picks single dates, and is_own if it is an object's and not a frame's.
of_conditions as (
    select
        key,
        min(day_types.not_understood) as condition_flaw,
        bool_or(is_listed and is_own) as picks_days
    from calendar_validities
    join (from target.validity_conditions where is_listed) using (validity_id)
    left join condition_day_types using (condition_id)
    left join day_types using (day_type_id)
    group by all
),

-- The operating days that a journey's dated journeys name, and that have no date.
of_dated_journeys as (
    select
        journey_id,
        min(coalesce(operating_day_id, 'nothing')) filter (target.is_called_off(alteration)) as unknown_cancelled_day,
        min(coalesce(operating_day_id, 'nothing')) as unknown_day
    from source.netex_dated_journeys
    anti join (from source.netex_operating_days where date is not null) as days on days.id = operating_day_id
    group by all
),

judged as (
    select
        *,
        coalesce(
            not_understood,
            day_type_flaw,
            condition_flaw,
            -- A cancellation on an unknown date matters only if something else gives the journey dates.
            if(
                len(day_type_ids) > 0 or picks_days,
                'A cancellation names the day ' || unknown_cancelled_day || ', which has no date',
                null
            )
        ) as why_not_understood,
        coalesce(
            'Nothing gives dates to the day type ' || unknown_day_type_id,
            'The day ' || unknown_day || ' has no date'
        ) as why_unknown
    from calendars
    left join target.valid_spans('calendars') using (key)
    left join of_day_types using (key)
    left join of_conditions using (key)
    left join of_dated_journeys using (journey_id)
)

select
    key as calendar_id,
    journey_id,
    day_type_ids,
    validity_ids,
    replaced_in,
    case
        when why_not_understood is not null then 'calendar_not_understood'
        when why_unknown is not null then 'unknown_days'
    end as fault,
    coalesce(why_not_understood, why_unknown) as detail
from judged
