-- One row per calendar and date, for all the inputs of a merge. input_days has the inputs' own calendars.
-- A journey that is left out on the dates when an earlier input has it too gets a calendar of its other dates, which is
-- named by its `dates_key`.

select
    calendar_id,
    date
from target.input_days

union all

select
    dates_key,
    date
from target.duplicate_dates
where not has_twin
    and dates_key in (select calendar_id from target.imported_journeys)
