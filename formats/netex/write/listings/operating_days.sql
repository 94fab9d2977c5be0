-- One row per date on which a journey runs that is written with dated journeys.
-- Nullable: none

select distinct date
from dated_journeys
where journey_id in (select journey_id from dated_journey_ids)
order by date
