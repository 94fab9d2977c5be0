-- One row per OperatingDay that a Nordic delivery's DatedServiceJourneys refer to.
-- A journey that is in dated_journey_ids gets one of those for every date that it runs on, as dated_journeys has them.
-- Nullable: none

select distinct date
from dated_journeys
where journey_id in (select journey_id from dated_journey_ids)
order by date
