-- One row: the busiest date, and the two ends of the longest journey on it that does not end where it starts.
-- Runs after: none

with busiest as (
    select mode(date) as date
    from dated_journeys
)

select
    date,
    arg_min(stop_id, position) as origin,
    arg_max(stop_id, position) as destination
from busiest
join dated_journeys using (date)
join journeys on id = journey_id
join pattern_stops using (pattern_id)
group by date, journey_id
having origin != destination
order by count(*) desc, journey_id
limit 1
