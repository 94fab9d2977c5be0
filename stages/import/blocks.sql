-- One row per block of a journey that is kept.

select
    target.nordic_id(codespace, 'Block', block_id) as id,
    min(block_code) as private_code
from target.imported_journeys
semi join target.kept_journeys using (journey_key)
cross join target.dataset
where block_id is not null
group by all
