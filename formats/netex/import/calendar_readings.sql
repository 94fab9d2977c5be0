-- One row per date of a calendar.
-- An exclusion holds across the journey's day types. Only where a day type that also adds dates has it, and another
-- names that very date, does the journey run: that is how a holiday moves from the weekday's type to the Sunday's.
-- A dated journey outranks them all, and every validity limits the result.

with calendars as (
    from target.netex_calendars
    where fault is distinct from 'calendar_not_understood'
),

open_days as materialized (
    select
        key,
        calendar_id,
        day_type_id,
        first_date + unnest(target.days_between(first_date, last_date, day_type_id))::integer as date
    from target.unassigned_spans
    where not_understood is null
),

open_asked as (
    select
        key,
        unnest(validity_ids) as validity_id,
        date
    from open_days
    join target.unassigned_spans using (key)
),

votes as (
    select
        calendar_id,
        day_type_readings.* exclude (day_type_id)
    from (
        select
            calendar_id,
            unnest(day_type_ids) as day_type_id
        from calendars
    )
    join target.day_type_readings using (day_type_id)

    union all by name

    select
        calendar_id,
        open_days.date,
        true as is_added
    from open_days
    anti join target.ruled_out('open_asked') using (key, date)
    join target.usual_days('open_days') as usual
        on usual.date = open_days.date
        and usual.day_type_id is not distinct from open_days.day_type_id
    where is_usual_day

    union all by name

    select
        calendar_id,
        date,
        coalesce(alteration, '') not in ('cancellation', 'replaced') as is_dated,
        is_dated as runs_for_planner
    from calendars
    join source.netex_dated_journeys using (journey_id)
    join source.netex_operating_days as days on days.id = operating_day_id
    where date is not null
),

counted as materialized (
    select
        calendar_id,
        date,
        coalesce(
            bool_or(is_dated),
            bool_or(is_added)
                and bool_or(is_removed and only_removes) is not true
                and (bool_or(is_removed) is not true or bool_or(is_named)),
            false
        ) as is_given,
        coalesce(bool_or(runs_for_planner), false) as runs_for_planner
    from votes
    group by all
),

asked as (
    select
        calendar_id as key,
        validity_id,
        date
    from counted
    join (
        select
            calendar_id,
            unnest(validity_ids) as validity_id
        from calendars
    ) using (calendar_id)
    where is_given
)

select
    calendar_id,
    counted.date,
    is_given and key is null and not target.is_within(counted.date, replaced_in) as is_meant,
    runs_for_planner
from counted
join (
    select
        calendar_id,
        replaced_in
    from calendars
) using (calendar_id)
left join target.ruled_out('asked') as outside
    on key = calendar_id
    and outside.date = counted.date
where is_meant
    or runs_for_planner
