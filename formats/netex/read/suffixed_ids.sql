-- Notes the ids that already have a suffix in the input, so that the import does not take it for one of the reader's.
-- It runs before the reader adds any.
-- Runs after: none

insert into source.netex_suffixed_ids
select distinct id
from (
    select id from source.netex_lines
    union all
    select id from source.netex_stop_points
    union all
    select id from source.netex_patterns
    union all
    select id from source.netex_pattern_stops
    union all
    select id from source.netex_journeys
)
where id != without_id_suffix(id)
