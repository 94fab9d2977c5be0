-- One row per date of each set of dates that a journey runs on.
-- Such a set is a day type. kept_journeys has each journey's day type and its calendar in the input, and imported_dates
-- has the dates of each calendar.

-- All calendars of a day type have the same dates, so the first stands for them all.
with examples as (
    select
        day_type_id,
        min(calendar_id) as calendar_id
    from target.kept_journeys
    group by all
)

select
    day_type_id,
    date
from examples
join target.imported_dates using (calendar_id)
order by all
