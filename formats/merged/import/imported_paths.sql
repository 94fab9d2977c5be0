-- One row per call of a pattern, in any input of a merge, from which the way to the next stop (its link) is drawn.
-- A path is the series of links that a journey follows. In a merge, each pattern is one path.

select
    pattern_id as path_id,
    position,
    link_id
from source.merged_pattern_stops
where link_id in (select id from target.imported_links)
