-- One row, with how many of the journeys in `counted` were reported by a vehicle and still have no measured time.
-- Nullable: none
-- Runs after: realtime/punctuality/counted.sql

select count(*) as journeys
from observations.trails
semi join (
    select
        journey_id,
        date
    from counted
    group by all
    having count(delay) = 0
) using (journey_id, date)
where outcome != 'followed'
