-- One row per two inputs of a merge that meet, with the first of the places where they do. The quays of a station have
-- one name, so places are told apart by their names, and each has its shortest distance.
-- meeting_places has each two quays at which inputs meet, and its `kind` is shared, walk or transfer.
-- Nullable: metres

with places as (
    select
        input,
        other_input,
        coalesce(here.stop_place_name, here.name) as name,
        coalesce(there.stop_place_name, there.name) as other_name,
        min(list_position(['shared', 'walk', 'transfer'], kind)) as rank,
        min(metres) as metres
    from target.meeting_places
    join target.stops as here on here.id = stop_id
    join target.stops as there on there.id = other_stop_id
    group by all
)

select
    input,
    other_input as otherInput,
    count(*) as count,
    arg_min(
        {stop: name, otherStop: other_name, kind: ['shared', 'walk', 'transfer'][rank], metres: metres},
        (rank, coalesce(metres, 0), name, other_name),
        100
    ) as places
from places
join source.merged_inputs as inputs on inputs.file = input
join source.merged_inputs as others on others.file = other_input
group by input, other_input, inputs.position, others.position
order by inputs.position, others.position
