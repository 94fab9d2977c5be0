-- One row per journey and date. Flights that differ only in their suffix are one.
-- chain_journeys has each dated flight with its journey, and day_type_dates has one day type for each date.
-- A suffix is the letter after a flight number, as in WF892A.

select distinct
    journey_id,
    day_type_id
from target.chain_journeys
join target.day_type_dates using (date)
