-- One row per date that a calendar runs on, as its publisher meant it or as OpenTripPlanner reads it.
-- Those readings are `is_meant` and `runs_for_planner`.
-- A calendar is all that decides a journey's dates: its day types, its validities and its dated journeys.
-- A validity is the set of conditions, such as ValidBetween, that one frame or object has.
--
-- A date that one of the calendar's day types takes away is taken from the others too. There is one exception, which
-- lets a holiday move from the weekday's type to the Sunday's: the date stays if the type that takes it away also adds
-- dates, and another type names that very date.
-- A dated journey outranks all day types, and every validity limits the result.

with calendars as (
    from target.netex_calendars
    where fault is distinct from 'calendar_not_understood'
),

calendar_day_types as (
    select
        calendar_id,
        unnest(day_type_ids) as day_type_id
    from calendars
),

calendar_validities as (
    select
        calendar_id,
        unnest(validity_ids) as validity_id
    from calendars
),

-- A day type without assignments may run on any date of its validity. unassigned_spans has the first and the last.
unassigned_dates as materialized (
    select
        key,
        calendar_id,
        day_type_id,
        first_date + unnest(target.days_between(first_date, last_date, day_type_id))::integer as date
    from target.unassigned_spans
    where not_understood is null
),

-- Each of those dates with each validity that must hold on it.
-- target.ruled_out takes these rows, and gives each key and date on which some validity does not hold.
unassigned_dates_to_check as (
    select
        key,
        unnest(validity_ids) as validity_id,
        date
    from unassigned_dates
    join target.unassigned_spans using (key)
),

-- Everything that is said about a date of a calendar.
statements as (
    -- By the day types that have assignments. A date is_added or is_removed, and is_named if a date, an operating day
    -- or a day bit adds it. only_removes marks a day type that adds no date at all.
    select
        calendar_id,
        day_type_readings.* exclude (day_type_id)
    from calendar_day_types
    join target.day_type_readings using (day_type_id)

    union all by name

    -- By the properties of the day types that have none. A date is_usual_day if it fits them, as in "Mondays".
    select
        calendar_id,
        unassigned_dates.date,
        true as is_added
    from unassigned_dates
    anti join target.ruled_out('unassigned_dates_to_check') using (key, date)
    join target.usual_days('unassigned_dates') as usual
        on usual.date = unassigned_dates.date
        and usual.day_type_id is not distinct from unassigned_dates.day_type_id
    where is_usual_day

    union all by name

    -- By dated journeys.
    select
        calendar_id,
        date,
        not target.is_called_off(alteration) as runs_as_dated,
        runs_as_dated as runs_for_planner
    from calendars
    join source.netex_dated_journeys using (journey_id)
    join source.netex_operating_days as days on days.id = operating_day_id
    where date is not null
),

-- Whether those statements give the calendar the date, by the rules at the top of this file.
decided as materialized (
    select
        calendar_id,
        date,
        coalesce(
            bool_or(runs_as_dated),
            bool_or(is_added)
                and bool_or(is_removed and only_removes) is not true
                and (bool_or(is_removed) is not true or bool_or(is_named)),
            false
        ) as is_given,
        coalesce(bool_or(runs_for_planner), false) as runs_for_planner
    from statements
    group by all
),

-- Each given date with each validity that must hold on it.
given_dates_to_check as (
    select
        calendar_id as key,
        validity_id,
        date
    from decided
    join calendar_validities using (calendar_id)
    where is_given
)

select
    calendar_id,
    decided.date,
    -- A given date is lost if it is outside a validity, or if a higher version of the journey takes over on it.
    is_given and outside_validity.key is null and not target.is_within(decided.date, replaced_in) as is_meant,
    runs_for_planner
from decided
join calendars using (calendar_id)
left join target.ruled_out('given_dates_to_check') as outside_validity
    on outside_validity.key = calendar_id
    and outside_validity.date = decided.date
where is_meant
    or runs_for_planner
