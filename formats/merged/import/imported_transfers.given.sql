-- One row per transfer that the user's table adds to those of a merge's inputs. They get negative positions, which none
-- of those has. A row without minutes is one that the user has seen and does not want.
-- given_changes has the stops that each row joins, and stop_quays has each stop's imported id beside its own.

select
    -row_number() over (order by line, here.id, there.id) as position,
    here.id as from_stop_id,
    there.id as to_stop_id,
    if(is_forbidden, 'forbidden', 'minimum_time') as kind,
    false as is_guaranteed,
    minimum_seconds
from target.given_changes
join target.stop_quays as here on here.stop_id = from_stop_id
join target.stop_quays as there on there.stop_id = to_stop_id
where is_forbidden
    or minimum_seconds is not null
