-- One row per call of a pattern that has a drawn link to the next.

select
    pattern_id as path_id,
    position,
    link_id
from source.merged_pattern_stops
where link_id in (select id from target.imported_links)
