-- One row per stop and station, with its id in GTFS: the last part of its NeTEx id, such as BOO, unless two would then be the same.

with ids as (
    select id from stops
    union
    select stop_place_id from stops where stop_place_id is not null and stop_place_name is not null
)

select
    id,
    if((select count(distinct split_part(id, ':', -1)) = count(*) from ids), split_part(id, ':', -1), id) as gtfs_id
from ids
