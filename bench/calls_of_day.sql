-- One row per call of each trip that runs on $date, with its time in milliseconds. The timetable is made from GTFS.
-- Nullable: none

select
    source_id as trip,
    source_sequence as sequence,
    epoch_ms(service_day_start(date, time_zone)) + 1000 * coalesce(departure, arrival) as "at"
from target.dated_journeys
join target.passing_times using (journey_id)
join target.journeys on id = journey_id
cross join target.dataset
where date = $date::date
order by trip, position
