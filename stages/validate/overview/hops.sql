-- One row per pair of stops that a journey goes straight between, in either direction. The report's map draws them.
-- pattern_runs has each pattern's `dated_journeys`, in which a journey counts once for each date that it runs on.
-- Nullable: none
-- Runs after: stages/validate/overview/pattern_runs.sql

select
    least(here.stop_id, next.stop_id) as a,
    greatest(here.stop_id, next.stop_id) as b,
    sum(dated_journeys) as datedJourneys
from target.pattern_stops as here
join target.pattern_stops as next
    on next.pattern_id = here.pattern_id
    and next.position = here.position + 1
join pattern_runs on pattern_runs.pattern_id = here.pattern_id
group by all
order by all
