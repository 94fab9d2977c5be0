-- One row per stop of a pattern that names a drawn link to the next.

select pattern_row_id as path_id, position, link_id
from source.netex_pattern_stops
where position is not null and link_id in (select id from target.imported_links)
