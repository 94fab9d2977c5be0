-- One row per operating date. Entur's real-time service finds a flight by the "Jan_Mon_12" in this id.

select
    concat('AVI:DayType:', strftime(date, '%Y-%b_%a_%d')) as day_type_id,
    date
from (select distinct date from target.chain_journeys)
order by date
