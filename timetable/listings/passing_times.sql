-- One row per call of a journey, with its times.
-- The column names are those that base/batches.ts needs to give each journey (`id`) its list of `item`s.
-- Nullable: arrival, departure

select
    journey_id as id,
    position,
    struct_pack(arrival, departure) as item
from passing_times
