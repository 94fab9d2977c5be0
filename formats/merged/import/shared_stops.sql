-- One row per stop. At a quay that several inputs have, those of the first stay, and the others become one of them.
-- Flights count as first.

with ranked as (
    select
        id,
        quay_id,
        min(if(starts_with(id, 'AVI:'), 0, position)) as rank
    from source.merged_stops
    join source.merged_inputs using (file)
    group by all
)

select
    id,
    if(quay_id is null or rank = min(rank) over at_quay, id, arg_min(id, (rank, id)) over at_quay) as shared_id
from ranked
window at_quay as (partition by quay_id)
