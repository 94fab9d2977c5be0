-- One row per dated journey that is written, line by line. It has an id only if the input gave it one.
-- A journey may not have both day types and dated journeys. So one that has an id for any of its dates gets a dated
-- journey for each date.
-- dated_journeys has every journey and date that it runs on. dated_journey_ids has those that the input gave an id.
-- Nullable: id, target.dated_journey_ids
-- Runs after: timetable/views.sql

with written as (
    from dated_journeys
    where journey_id in (select journey_id from dated_journey_ids)
)

from written
left join dated_journey_ids using (journey_id, date)
join (
    select
        id as journey_id,
        line_id
    from line_journeys
) using (journey_id)
order by line_id, journey_id, date
