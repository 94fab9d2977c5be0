-- One row per call of a pattern.
-- Nullable: target.pattern_stops

select
    pattern_id as id,
    position,
    struct_pack(*columns(* exclude (pattern_id, position))) as item
from pattern_stops
