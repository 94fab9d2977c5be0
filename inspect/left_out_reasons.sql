-- One row per reason that an import left journeys out for, with their number.
-- left_out_journeys has the journeys of GTFS or NeTEx input that are not in the timetable. `diff` tells of these
-- totals.
-- Nullable: none

select
    reason,
    count(*) as total
from target.left_out_journeys
group by reason
order by reason
