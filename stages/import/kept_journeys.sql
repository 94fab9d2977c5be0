-- One row per journey that is kept. Its pattern and its day type are named by a hash of what they hold.

with shapes as (
    select
        journey_key,
        string_agg(concat_ws(' ', stop_id, can_board, can_alight, request_method, sign), chr(10) order by position) as shape
    from target.imported_calls
    group by all
),

calendars as (
    select calendar_id, concat(min(date), '-', md5(string_agg(date::varchar, '' order by date))[1:16]) as dates_key
    from target.imported_dates
    group by all
)

select
    journey_key,
    target.nordic_id(codespace, 'ServiceJourney', id) as id,
    target.nordic_id(codespace, 'Line', line_id) as line_id,
    concat(codespace, ':JourneyPattern:', md5(concat_ws(' ', line_id, direction, shape))[1:16]) as pattern_id,
    concat(codespace, ':DayType:', dates_key) as day_type_id
from target.imported_journeys
anti join target.left_out_journeys using (journey_key)
join shapes using (journey_key)
join calendars using (calendar_id)
cross join target.dataset
