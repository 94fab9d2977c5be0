-- One row per area of about 10 km that has stops, with their number. The countries of these name EPIP's files.
-- Nullable: none

select
    round(latitude, 1) as latitude,
    round(longitude, 1) as longitude,
    count(*)::integer as stops
from stops
group by all
order by all
