-- One row: why the calendar $calendar does not have the date $date. Of the reasons that apply, the first is given.
-- netex_calendars has each calendar's day types, and one journey that has it. Its `replaced_in` is the periods in which
-- a higher version takes over. day_type_readings has each date that a day type adds or takes away, and
-- `runs_for_planner` says that OpenTripPlanner reads the day type as having that date.
-- Nullable: none

with calendar as (
    from target.netex_calendars where calendar_id = split_part($calendar, ' ', 1)
),

readings as (
    from target.day_type_readings
    where date = $date::date
        and day_type_id in (select unnest(day_type_ids) from calendar)
),

dated as (
    select
        dated.id,
        dated.file,
        alteration in ('cancellation', 'replaced') as is_off,
        alteration
    from source.netex_dated_journeys as dated
    join source.netex_operating_days as days on days.id = operating_day_id
    where date = $date::date
        and journey_id in (select journey_id from calendar)
),

reasons as (
    -- A journey that uses other quays on some dates has a calendar for each set, named after the whole calendar.
    select
        0 as rank,
        'it uses other quays then, and is published as another journey' as why
    from target.calendar_readings
    semi join calendar using (calendar_id)
    where date = $date::date
        and is_meant
        and calendar_id != $calendar

    union all

    select
        1,
        concat('its dated journey ', id || ' ', 'in ', file, ' is marked ', alteration)
    from dated
    where is_off

    union all

    select
        2,
        concat('the day type ', day_type_id, ' takes that date away')
    from readings
    where is_removed

    union all

    select
        3,
        'a higher version takes its place then'
    from calendar
    where target.is_within($date::date, replaced_in)

    union all

    select
        4,
        'that date is outside the validity of the journey, its line, pattern or day type, or a frame around them'
    where
        exists (
            from readings
            where is_added
                or runs_for_planner
        )
        or exists (from dated)

    union all

    select
        5,
        'no day type, dated journey or validity gives it that date'
)

select why
from reasons
order by rank, why
limit 1
