-- One row per block, which is a series of journeys that one vehicle runs. Only the blocks of kept_journeys count: those
-- are the input's journeys that are in the timetable. object_id turns an id such as 12 into ABC:Block:12.

select
    target.object_id(codespace, 'Block', block_id) as id,
    min(block_code) as private_code
from target.imported_journeys
semi join target.kept_journeys using (journey_key)
cross join target.dataset
where block_id is not null
group by all
