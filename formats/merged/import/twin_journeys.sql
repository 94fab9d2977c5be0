-- One row per journey of a merge and twin of it. A twin is a journey of an earlier input that calls at the same places
-- at the same instants on at least one date, and that travellers do not know by another number.
-- input_journeys has each journey's calendar, first departure and `timing_key`, which is a hash of its running times.
-- input_days has the instant at which each date of a calendar starts.

-- Inputs may be in different time zones, so journeys are paired by the UTC times of day that they leave at.
with day_starts as (
    select distinct
        calendar_id,
        start % 86400 as start_of_day
    from target.input_days
),

-- Most timings are in only one input.
shared_timings as (
    select timing_key
    from target.input_journeys
    group by all
    having min(input) != max(input)
),

departures as materialized (
    select
        -- There may be millions of pairs, so they are made of numbers and not of ids.
        journey.rowid as row_index,
        hash(calendar_id) as calendar_key,
        hash(pattern_id) as pattern_key,
        first_time,
        timing_key,
        (start_of_day + first_time) % 86400 as time_of_day,
        inputs.position as rank,
        upper(replace(described.public_code, ' ', '')) as number,
        upper(replace(lines.public_code, ' ', '')) as line_number
    from target.input_journeys as journey
    semi join shared_timings using (timing_key)
    join day_starts using (calendar_id)
    join source.merged_inputs as inputs on inputs.file = input
    join source.merged_journeys as described on described.id = journey_id
    join source.merged_patterns as patterns on patterns.id = pattern_id
    join source.merged_lines as lines on lines.id = line_id
),

-- Two airlines may fly one route at the same times. The journeys' numbers tell them apart, or else those of the lines.
pairs as materialized (
    select
        own.row_index,
        twin.row_index as twin_index,
        own.pattern_key,
        twin.pattern_key as twin_pattern_key,
        own.calendar_key,
        twin.calendar_key as twin_calendar_key,
        own.first_time - twin.first_time as seconds_apart
    from departures as own
    join departures as twin using (timing_key, time_of_day)
    where twin.rank < own.rank
        and coalesce(own.number = twin.number, own.line_number = twin.line_number, true)
),

stops as materialized (
    select distinct on (id)
        id,
        name,
        quay_id,
        stop_place_id,
        latitude,
        longitude
    from source.merged_stops
    order by id, latitude is null, rowid
),

-- A conversion may give a stop new ids, so stops are also the same place by their positions or, lacking those, names.
same_patterns as (
    select
        pattern_key,
        twin_pattern_key
    from (
        select distinct
            pattern_key,
            twin_pattern_key
        from pairs
    ) as pair
    join source.merged_pattern_stops as own_call on hash(own_call.pattern_id) = pattern_key
    join source.merged_pattern_stops as twin_call
        on hash(twin_call.pattern_id) = twin_pattern_key
        and twin_call.position = own_call.position
    join stops as own on own.id = own_call.stop_id
    join stops as twin on twin.id = twin_call.stop_id
    group by all
    having bool_and(
        coalesce(own.quay_id = twin.quay_id, false)
        or coalesce(own.stop_place_id = twin.stop_place_id, false)
        or coalesce(
            metres_between(own.latitude, own.longitude, twin.latitude, twin.longitude) <= 100,
            lower(own.name) = lower(twin.name)
        )
    )
),

own_days as materialized (
    select
        pair.*,
        start + seconds_apart as twin_start
    from (
        select distinct
            calendar_key,
            twin_calendar_key,
            seconds_apart
        from pairs
    ) as pair
    join target.input_days on hash(calendar_id) = calendar_key
),

overlapping as (
    select distinct own_days.* exclude (twin_start)
    from own_days
    semi join target.input_days as twin
        on hash(twin.calendar_id) = twin_calendar_key
        and twin.start = twin_start
),

twins as materialized (
    select distinct
        row_index,
        twin_index,
        seconds_apart
    from pairs
    semi join overlapping using (calendar_key, twin_calendar_key, seconds_apart)
    semi join same_patterns using (pattern_key, twin_pattern_key)
)

select
    own.journey_id,
    twin.journey_id as twin_id,
    own.calendar_id,
    twin.calendar_id as twin_calendar_id,
    seconds_apart
from twins
join target.input_journeys as own on own.rowid = row_index
join target.input_journeys as twin on twin.rowid = twin_index
