-- One row per calendar and date, for all the inputs of a merge. A calendar is a set of day types that a journey has.
-- All journeys of a calendar have the same day types, so the first stands for them all.
-- A journey with a `fault` was left out of its input's timetable, and has no day types here.

select distinct
    calendar_id,
    date
from (
    select
        calendar_id,
        min(id) as journey_id
    from target.imported_journeys
    where fault is null
    group by all
)
join source.merged_journey_day_types using (journey_id)
join source.merged_day_type_dates using (day_type_id)
