-- One row per journey in the timetable of an input of a merge, with what it takes to find it in another input.
-- In the merged_ tables, `file` names the input that a row is from.

-- Journeys with the same day types share a calendar.
with calendars as (
    select
        journey_id,
        hex(bit_xor(md5_number(day_type_id))) as calendar_id
    from source.merged_journey_day_types
    group by all
),

ends as materialized (
    select
        journey_id,
        min(coalesce(departure, arrival)) as first_time,
        max(position) as last_position
    from source.merged_passing_times
    group by all
),

-- The arrival at the first stop and the departure from the last are of no use to a traveller, so they do not count.
timings as (
    select
        journey_id,
        first_time,
        bit_xor(
            hash(
                concat_ws(
                    ' ',
                    position,
                    if(position > 1, coalesce(arrival, departure) - first_time, 0),
                    if(position < last_position, coalesce(departure, arrival) - first_time, 0)
                )
            )
        ) as timing_key
    from source.merged_passing_times
    join ends using (journey_id)
    group by all
)

select
    journey_id,
    file as input,
    calendar_id,
    first_time,
    timing_key
from source.merged_journeys
join calendars on calendars.journey_id = id
left join timings using (journey_id)
