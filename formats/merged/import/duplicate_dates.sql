-- One row per `dates_key` of duplicate_journeys and date of its journeys' calendar, with whether a twin runs then.
-- All journeys with one key have the same dates, so the first stands for them all.
-- input_days has the instant at which each date of a calendar starts.

with pairings as (
    select distinct
        dates_key,
        calendar_id,
        twin_calendar_id,
        seconds_apart
    from (
        select
            dates_key,
            min(journey_id) as journey_id
        from target.duplicate_journeys
        group by all
    )
    join target.twin_journeys using (journey_id)
),

own_days as materialized (
    select
        dates_key,
        date,
        twin_calendar_id,
        start + seconds_apart as twin_start
    from pairings
    join target.input_days using (calendar_id)
)

select
    dates_key,
    own_days.date,
    bool_or(twin.start is not null) as has_twin
from own_days
left join target.input_days as twin
    on twin.calendar_id = twin_calendar_id
    and twin.start = twin_start
group by all
