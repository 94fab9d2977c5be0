-- One row per row of the user's table of transfers, and per walk between the inputs of a merge that the table does not
-- have yet. So the user can save this over that table, and lose none of its rows.
-- given_transfers is the table as it was typed, given_changes has the stops that its rows join, and nearby_stops has
-- the walks.

with given as (
    select
        line,
        from_stop,
        to_stop,
        if(given_transfers.is_forbidden, 'forbidden', format('{:g}', given_transfers.minimum_seconds / 60)) as minutes,
        arg_min(from_stop_id, (from_stop_id, to_stop_id)) as from_stop_id,
        arg_min(to_stop_id, (from_stop_id, to_stop_id)) as to_stop_id,
        if(count(from_stop_id) = 0, 'The timetable lacks a stop', null) as remark
    from source.given_transfers
    left join target.given_changes using (line)
    group by all
),

places as (
    select
        id as stop_id,
        unnest([quay_id, stop_place_id]) as place_id
    from target.stops
),

-- An input may have a rule for a whole stop place, and that holds for the quays that other inputs have there too.
ruled as (
    select
        from_stop_id,
        to_stop_id
    from target.nearby_stops
    join places as here on here.stop_id = from_stop_id
    join places as there on there.stop_id = to_stop_id
    join target.transfers
        on coalesce(from_quay_id, from_stop_place_id) = here.place_id
        and coalesce(to_quay_id, to_stop_place_id) = there.place_id
    where coalesce(from_line_id, from_journey_id, to_line_id, to_journey_id) is null
),

proposed as (
    select
        from_stop_id as from_stop,
        to_stop_id as to_stop,
        format('{:g}', minimum_seconds / 60) as minutes,
        from_stop_id,
        to_stop_id,
        'Proposed' as remark
    from target.nearby_stops
    anti join target.given_changes using (from_stop_id, to_stop_id)
    anti join ruled using (from_stop_id, to_stop_id)
)

select
    from_stop,
    to_stop,
    minutes,
    here.name as from_name,
    there.name as to_name,
    round(metres_between(here.latitude, here.longitude, there.latitude, there.longitude)) as metres,
    remark
from (from given union all by name from proposed)
left join target.stops as here on here.id = from_stop_id
left join target.stops as there on there.id = to_stop_id
order by line nulls last, least(from_stop, to_stop), greatest(from_stop, to_stop), from_stop
