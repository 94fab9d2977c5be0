-- One row per call of a journey, with both its times. It is a step of its own, since DuckDB cannot spill two joins and a sort at once.

select trip_number, journey_id, pattern_id, position, coalesce(arrival, departure) as arrives, coalesce(departure, arrival) as departs
from passing_times
join trip_order using (journey_id)
