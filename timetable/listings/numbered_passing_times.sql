-- One row per call of a journey, with its times and the sequence number that GTFS input gave it.
-- The column names are those that base/batches.ts needs to give each journey (`id`) its list of `item`s.
-- Nullable: target.passing_times

select
    journey_id as id,
    position,
    struct_pack(*columns(* exclude (journey_id, position))) as item
from passing_times
