-- One row per journey that is kept. Its pattern and its day type are named by a hash of what they hold.
-- DuckDB cannot spill the text that it is joining, so that is done for one example of each.

with calls as not materialized (
    select journey_key, position, concat_ws(' ', stop_id, can_board, can_alight, request_method, sign) as call
    from target.imported_calls
),

journey_calls as materialized (
    select journey_key, bit_xor(md5_number(concat(position, ' ', call))) as calls_key from calls group by all
),

call_texts as (
    select calls_key, string_agg(call, chr(10) order by position) as calls_text
    from calls
    join (select calls_key, min(journey_key) as journey_key from journey_calls group by all) using (journey_key)
    group by all
),

-- A journey's text is long, so it is hashed before it is joined to all the journeys that share it.
patterns as materialized (
    select calls_key, line_id, direction, md5(concat_ws(' ', line_id, direction, calls_text))[1:16] as pattern_key
    from (select distinct calls_key, line_id, direction from target.imported_journeys join journey_calls using (journey_key))
    join call_texts using (calls_key)
),

calendars as materialized (
    select calendar_id, bit_xor(md5_number(date::varchar)) as dates_key from target.imported_dates group by all
),

day_types as (
    select dates_key, concat(min(date), '-', md5(array_to_string(list_sort(list(date)), ''))[1:16]) as day_type_key
    from target.imported_dates
    join (select dates_key, min(calendar_id) as calendar_id from calendars group by all) using (calendar_id)
    group by dates_key
)

select
    journey_key,
    target.nordic_id(codespace, 'ServiceJourney', id) as id,
    target.nordic_id(codespace, 'Line', journeys.line_id) as line_id,
    concat(codespace, ':JourneyPattern:', pattern_key) as pattern_id,
    concat(codespace, ':DayType:', day_type_key) as day_type_id
from target.imported_journeys as journeys
anti join target.left_out_journeys using (journey_key)
join journey_calls using (journey_key)
join patterns on patterns.calls_key = journey_calls.calls_key
    and patterns.line_id = journeys.line_id
    and patterns.direction is not distinct from journeys.direction
join calendars using (calendar_id)
join day_types using (dates_key)
cross join target.dataset
