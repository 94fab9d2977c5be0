-- One row per call of a journey, with its times and the sequence number that GTFS input gave it.
-- Nullable: target.passing_times

select
    journey_id as id,
    position,
    struct_pack(*columns(* exclude (journey_id, position))) as item
from passing_times
