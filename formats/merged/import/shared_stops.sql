-- One row per stop of a merge's inputs, with the stop that it becomes (`shared_id`). Where several inputs have a stop
-- at the same quay, the first input's stops stay, and each of the others becomes one of those.
-- An input of flights counts as the first. In the merged_ tables, `file` names the input that a row is from.

with ranked as (
    select
        stops.id,
        stops.quay_id,
        min(if(dataset.is_flights, 0, inputs.position)) as rank
    from source.merged_stops as stops
    join source.merged_inputs as inputs using (file)
    join source.merged_dataset as dataset using (file)
    group by all
)

select
    id,
    if(quay_id is null or rank = min(rank) over at_quay, id, arg_min(id, (rank, id)) over at_quay) as shared_id
from ranked
window at_quay as (partition by quay_id)
