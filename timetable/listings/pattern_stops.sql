-- One row per call of a pattern, which is a sequence of stops on a line.
-- The column names are those that base/batches.ts needs to give each pattern (`id`) its list of `item`s.
-- Nullable: target.pattern_stops

select
    pattern_id as id,
    position,
    struct_pack(*columns(* exclude (pattern_id, position))) as item
from pattern_stops
