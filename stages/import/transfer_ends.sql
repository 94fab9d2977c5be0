-- One row per end of a transfer. If an end names no stop, the transfer is where its two sides meet, and each such
-- meeting has its own two ends. A ban or a minimum time holds at every meeting, and any other transfer at the last.

with unplaced as materialized (
    from target.possible_ends
    where position in (select position from target.possible_ends where needs_meeting)
),

-- A place is a quay or a stop place. Each has a row for each of its stops.
places as materialized (
    select
        unnest([quay_id, stop_place_id]) as place_id,
        quay_id,
        stop_place_id,
        latitude,
        longitude
    from target.stops
    where exists (from unplaced)
),

-- All runs of a journey have the same places, so each is looked at once.
sides as materialized (
    select
        position,
        side,
        places.*,
        max(call_position) as call_position
    from target.possible_ends as ends
    join places on place_id = coalesce(ends.quay_id, ends.stop_place_id)
    group by all
),

-- The quays that a transfer with stops joins. They may be any distance apart.
joined as materialized (
    select distinct
        here.quay_id as from_quay_id,
        there.quay_id as to_quay_id
    from sides as here
    join sides as there using (position)
    anti join unplaced using (position)
    where here.side = 'from'
        and there.side = 'to'
),

pairs as (
    select
        position,
        kind,
        here.place_id as from_place_id,
        there.place_id as to_place_id,
        here.call_position as from_call,
        there.call_position as to_call,
        here.quay_id = there.quay_id or here.stop_place_id = there.stop_place_id as is_one_place,
        metres_between(here.latitude, here.longitude, there.latitude, there.longitude) as metres,
        from_quay_id is not null as is_joined
    from sides as here
    join sides as there using (position)
    semi join unplaced using (position)
    join target.imported_transfers using (position)
    left join joined on from_quay_id = here.quay_id and to_quay_id = there.quay_id
    where here.side = 'from'
        and there.side = 'to'
),

-- A ban must cover each change that could be offered, up to the most that the setting maxWalk can be.
-- Any other transfer makes a change possible, so it reaches no further than that setting's default.
meetings as (
    select distinct
        position,
        from_place_id,
        to_place_id
    from pairs, target.import_settings
    where is_one_place
        or if(
            kind = 'forbidden',
            is_joined or metres is null or metres <= longest_walk_metres,
            metres <= default_walk_metres
        )
    qualify kind in ('forbidden', 'minimum_time')
        or row_number() over (partition by position order by from_call desc, metres, to_call, pairs) = 1
)

select
    * exclude (needs_meeting),
    null as meeting
from target.possible_ends
anti join unplaced using (position)

union all

select
    unplaced.* exclude (needs_meeting),
    concat(from_place_id, ' ', to_place_id)
from unplaced
join meetings
    on meetings.position = unplaced.position
    and if(side = 'from', from_place_id, to_place_id) = coalesce(quay_id, stop_place_id)
