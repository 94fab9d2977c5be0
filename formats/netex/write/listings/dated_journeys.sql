-- One row per dated journey that is written, line by line. It has an id only if the input gave it one.
-- Nullable: id, target.dated_journey_ids
-- Runs after: timetable/views.sql, formats/netex/write/listings/macros.sql

from written_dated_journeys()
left join dated_journey_ids using (journey_id, date)
join (
    select
        id as journey_id,
        line_id
    from line_journeys
) using (journey_id)
order by line_id, journey_id, date
