-- One row per date of a DayTypeAssignment, before any validity is applied.
-- Each date is read in two ways: as the publisher meant it, and as OpenTripPlanner reads it. A note in the summary
-- tells where the two differ.
-- `is_meant` is the first reading. `for_planner` is the second: true if OpenTripPlanner adds the date, and false if it
-- takes it away. `is_named` says that the assignment gives this very date, by a Date, an OperatingDay or a day bit.
-- assigned_spans has each assignment's first and last dates: in the file's time zone, and as `written_` in the text.
-- Its validity, from conditions such as ValidBetween, lasts from valid_from to valid_until. Day bits are ValidDayBits,
-- such as 1111100, with a digit for each day from the first.

-- The first and last dates to look at. OpenTripPlanner ignores validity, so the dates up to a year outside the
-- validity are looked at too. A span with day bits keeps its start, since the bits are counted from there.
with reaches as (
    select
        *,
        greatest(
            least(first_date, written_first),
            if(len(day_bits) > 0 or first_date = last_date, null, valid_from - 366)
        ) as reach_first,
        least(greatest(last_date, written_last), if(first_date = last_date, null, valid_until + 366)) as reach_last
    from target.assigned_spans
    where kind is not null
        and not_understood is null
),

-- Every date in that reach.
dates as materialized (
    select
        assignment,
        day_type_id,
        reach_first + unnest(target.days_between(reach_first, reach_last, day_type_id))::integer as date
    from reaches
),

-- Each date with its day bit, which is '' where the bits have run out, and with what its day type says of it.
-- is_usual_day: the date fits the day type's properties. is_weekday: it is on one of the day type's days of the week.
-- names_days: the day type lists days of the week.
judged as (
    select
        *,
        date between first_date and last_date as is_inside,
        coalesce(date between written_first and written_last, false) as is_inside_as_written,
        if(is_inside, day_bits[date - first_date + 1], null) as bit
    from dates
    join (select * exclude (day_type_id, validity_ids) from reaches) using (assignment)
    join target.usual_days('dates') using (day_type_id, date)
)

select
    assignment,
    date,
    kind in ('date', 'operating_day') or bit is not distinct from '1' as is_named,
    -- Where the bits have run out, the day type's days of the week hold. If it names none, no date does.
    is_named or (is_inside and is_usual_day and (kind = 'period' or (bit = '' and names_days))) as is_meant,
    is_usual_day,
    -- OpenTripPlanner adds an operating day even if the assignment says that it is not available.
    case
        when kind = 'operating_day' then true
        when kind = 'date' then is_available
        when is_inside_as_written and if(kind = 'bits', day_bits[date - written_first + 1] != '0', is_weekday)
            then is_available
    end as for_planner
from judged
where is_meant
    or for_planner is not null
