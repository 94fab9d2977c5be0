-- One row per calendar, with the first thing about it that is not understood or not defined.

with calendars as materialized (
    select
        calendar_id as key,
        id as journey_id,
        day_type_ids,
        journey_sources.validity_ids,
        replaced_in
    from (select min(row_id) as row_id from target.journey_sources group by calendar_id)
    join target.journey_sources using (row_id)
    join source.netex_journeys using (row_id)
),

day_types as (
    select
        day_type_id,
        min(not_understood) as not_understood,
        bool_or(is_known) as is_known
    from (
        select
            day_type_id,
            not_understood,
            kind is not null as is_known
        from target.assigned_spans

        union all

        select
            id,
            null,
            true
        from source.netex_day_types
        anti join target.assigned_spans on id = day_type_id
    )
    group by all
),

of_day_types as (
    select
        key,
        min(not_understood) as odd_day_type,
        min(day_type_id) filter (is_known is not true) as unknown_id
    from (
        select
            key,
            unnest(day_type_ids) as day_type_id
        from calendars
    )
    left join day_types using (day_type_id)
    group by all
),

of_conditions as (
    select
        key,
        min(day_types.not_understood) as odd_condition,
        bool_or(is_listed and is_own) as picks_days
    from (
        select
            key,
            unnest(validity_ids) as validity_id
        from calendars
    )
    join (from target.validity_conditions where is_listed) using (validity_id)
    left join (
        select
            id as condition_id,
            unnest(day_type_ids) as day_type_id
        from source.netex_conditions
        where day_bits is null
    ) using (condition_id)
    left join day_types using (day_type_id)
    group by all
),

of_dated_journeys as (
    select
        journey_id,
        min(coalesce(operating_day_id, 'nothing')) filter (
            alteration in ('cancellation', 'replaced')
        ) as unknown_cancelled,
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
            odd_day_type,
            odd_condition,
            if(
                len(day_type_ids) > 0 or picks_days,
                'A cancellation names the day ' || unknown_cancelled || ', which has no date',
                null
            )
        ) as odd,
        coalesce(
            'Nothing gives dates to the day type ' || unknown_id,
            'The day ' || unknown_day || ' has no date'
        ) as unknown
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
        when odd is not null then 'calendar_not_understood'
        when unknown is not null then 'unknown_days'
    end as fault,
    coalesce(odd, unknown) as detail
from judged
