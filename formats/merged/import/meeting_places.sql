-- One row per place where two inputs of a merge meet: a quay that they share, or two that a walk or the user's table of
-- transfers joins. A quay is given by its first stop, and `input` is the earlier of the two inputs.
-- stop_inputs has the inputs at each quay, nearby_stops the walks, and given_changes the user's transfers.

-- A walk that the user has forbidden both ways joins nothing.
with closed as (
    select
        from_stop_id,
        to_stop_id
    from target.given_changes
    where is_forbidden

    intersect

    select
        to_stop_id,
        from_stop_id
    from target.given_changes
    where is_forbidden
),

joined as (
    select distinct
        stop_id as from_stop_id,
        stop_id as to_stop_id,
        0 as metres,
        'shared' as kind
    from target.stop_inputs

    union all

    select
        from_stop_id,
        to_stop_id,
        metres,
        'walk'
    from target.nearby_stops
    anti join closed using (from_stop_id, to_stop_id)

    union all

    select
        unnest([from_stop_id, to_stop_id]),
        unnest([to_stop_id, from_stop_id]),
        null,
        'transfer'
    from target.given_changes
    where minimum_seconds is not null
),

inputs as (
    select
        stop_id,
        input,
        position
    from target.stop_inputs
    join source.merged_inputs on file = input
)

select
    here.input,
    here.stop_id,
    there.input as other_input,
    there.stop_id as other_stop_id,
    arg_min(kind, list_position(['shared', 'walk', 'transfer'], kind)) as kind,
    min(metres) as metres
from joined
join inputs as here on here.stop_id = from_stop_id
join inputs as there on there.stop_id = to_stop_id
where here.position < there.position
group by all
