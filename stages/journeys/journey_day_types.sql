-- One row per journey and date. Flights that differ only in their suffix are one.

select distinct
    journey_id,
    day_type_id
from target.chain_journeys
join target.day_type_dates using (date)
