-- One row per date that a calendar runs on, as its publisher meant it.
-- A calendar is all that decides a journey's dates: its day types, its validities and its dated journeys.
-- calendar_readings also has dates that only OpenTripPlanner would read from the input. Those are not `is_meant`.

select
    calendar_id,
    date
from target.calendar_readings
where is_meant

union all

-- A journey that uses other quays on some dates has a calendar for each set of quays.
select
    calendar_id,
    unnest(dates)
from target.quay_variants
