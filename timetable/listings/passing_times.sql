-- One row per call of a journey, with its times.
-- Nullable: arrival, departure

select
    journey_id as id,
    position,
    struct_pack(arrival, departure) as item
from passing_times
