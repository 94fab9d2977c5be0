-- One row per operating date. Entur's real-time service finds a flight by the "Jan_Mon_12" in this id.
-- So each date has a day type of its own. chain_journeys has a row for each flight and date that it is flown on.

with dates as (
    select distinct date from target.chain_journeys
)

select
    concat(codespace, ':DayType:', strftime(date, '%Y-%b_%a_%d')) as day_type_id,
    date
from dates
cross join target.flight_dataset
order by date
