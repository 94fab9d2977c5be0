-- One row per stop that the map draws.
-- Nullable: platformCode
-- Runs after: none

select
    id,
    name,
    platform_code as platformCode,
    round(latitude, 5) as latitude,
    round(longitude, 5) as longitude
from stops
where latitude is not null
order by id
