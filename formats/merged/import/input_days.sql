-- One row per calendar and date, for all the inputs of a merge, with the instant from which that date's times count.
-- A calendar is a set of day types. All its journeys have the same, so the first in input_journeys stands for them all.

with calendars as (
    select
        calendar_id,
        input,
        min(journey_id) as journey_id
    from target.input_journeys
    group by all
),

days as materialized (
    select distinct
        calendar_id,
        input,
        date
    from calendars
    join source.merged_journey_day_types using (journey_id)
    join source.merged_day_type_dates using (day_type_id)
),

-- The start of a day is slow to work out, so that is done once for each input and date.
starts as (
    select
        input,
        date,
        epoch(service_day_start(date, time_zone)) as start
    from (
        select distinct
            input,
            date
        from days
    )
    join source.merged_dataset on file = input
)

select
    calendar_id,
    input,
    date,
    start
from days
join starts using (input, date)
