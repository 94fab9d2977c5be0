-- One row per call of the paths in $ids, which is a JSON list, in the order of travel.
-- Nullable: points

select
    path_id as pathId,
    point::double[2] as point,
    points::double[2][] as points
from path_rows
where path_id in (select unnest($ids::json::varchar[]))
order by path_id, position
