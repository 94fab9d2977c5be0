-- One row per journey of the timetable, with its new ids. Its pattern and its day type are named by a hash of what
-- they hold, so their ids stay the same from one version of the input to the next.
-- A journey from another time zone becomes several, if its times must move by different amounts on different dates.
-- The one with the most dates then keeps the id.

-- Each call as a text of all that its pattern says of it. A new column of pattern_stops belongs in this text.
with calls as not materialized (
    select
        journey_key,
        position,
        coalesce(arrival, departure) as time,
        concat_ws(
            ' ',
            stop_id,
            can_board,
            can_alight,
            request_method,
            sign,
            'on ' || boarding_request,
            'off ' || alighting_request,
            notice_ids
        ) as call
    from target.imported_calls
),

-- Journeys with the same calls get the same calls_key.
journey_calls as materialized (
    select
        journey_key,
        bit_xor(md5_number(concat(position, ' ', call))) as calls_key,
        min(time) as first_time
    from calls
    group by all
),

-- DuckDB cannot spill a text that it is building, so each calls_key gets its text from one journey only.
call_texts as (
    select
        calls_key,
        array_to_string(in_order(list({place: position, item: call})), chr(10)) as calls_text
    from calls
    join (
        select
            calls_key,
            min(journey_key) as journey_key
        from journey_calls
        group by all
    ) using (journey_key)
    group by all
),

-- Paths with the same drawings get the same path_key.
paths as (
    select
        path_id,
        hex(bit_xor(md5_number(concat(position, ' ', drawing)))) as path_key
    from target.imported_paths
    join (
        select
            id as link_id,
            md5(points::varchar) as drawing
        from target.imported_links
    ) using (link_id)
    group by all
),

journeys as materialized (
    select
        journey_key,
        id,
        line_id,
        direction,
        calendar_id,
        time_zone,
        calls_key,
        first_time,
        path_key
    from target.imported_journeys
    anti join target.left_out_journeys using (journey_key)
    join journey_calls using (journey_key)
    left join paths using (path_id)
),

-- The text of the calls is long, so it is hashed before it is joined to all the journeys that share it.
patterns as materialized (
    select
        calls_key,
        line_id,
        direction,
        path_key,
        md5(concat_ws(' ', line_id, direction, calls_text, path_key))[1:16] as pattern_key
    from (
        select distinct
            calls_key,
            line_id,
            direction,
            path_key
        from journeys
    )
    join call_texts using (calls_key)
),

-- The ways in which a calendar from another time zone can move, each with its number of dates.
shifts as (
    select
        calendar_id,
        time_zone,
        same_day_shift,
        days_back,
        shift,
        shifted_id,
        count(*) as days
    from target.shifted_dates
    group by all
),

-- The ways that a journey needs, given when it first leaves.
variants as (
    select
        journey_key,
        shift,
        shifted_id,
        row_number() over (partition by journey_key order by days desc, shift, shifted_id) as rank
    from journeys
    join shifts using (calendar_id, time_zone)
    where days_back = target.days_back_for(first_time + same_day_shift)
),

-- Calendars with the same dates get the same dates_key, and so share a day type.
calendars as materialized (
    select
        calendar_id,
        bit_xor(md5_number(date::varchar)) as dates_key
    from target.imported_dates
    group by all
),

day_types as (
    select
        dates_key,
        concat(min(date), '-', md5(array_to_string(list_sort(list(date)), ''))[1:16]) as day_type_key
    from target.imported_dates
    join (
        select
            dates_key,
            min(calendar_id) as calendar_id
        from calendars
        group by all
    ) using (calendar_id)
    group by dates_key
)

select
    journey_key,
    target.object_id(
        codespace,
        'ServiceJourney',
        if(rank > 1, target.told_apart(id, concat(shift, ' ', day_type_key)), id)
    ) as id,
    target.object_id(codespace, 'Line', journeys.line_id) as line_id,
    concat(codespace, ':JourneyPattern:', pattern_key) as pattern_id,
    concat(codespace, ':DayType:', day_type_key) as day_type_id,
    calendars.calendar_id,
    coalesce(shift, 0) as shift
from journeys
join patterns
    on patterns.calls_key = journeys.calls_key
    and patterns.line_id = journeys.line_id
    and patterns.direction is not distinct from journeys.direction
    and patterns.path_key is not distinct from journeys.path_key
left join variants using (journey_key)
join calendars on calendars.calendar_id = coalesce(shifted_id, journeys.calendar_id)
join day_types using (dates_key)
cross join target.dataset
