-- One row per pair of quays that a row of the user's table of transfers joins. A quay is given by its first stop.
-- given_stops has the stops that each name in that table fits, and stop_inputs has each quay's first stop.

with named_quays as (
    select distinct
        given.name,
        stop_inputs.stop_id
    from target.given_stops as given
    join target.stops on stops.id = given.stop_id
    join target.stop_inputs using (quay_id)
)

select
    line,
    here.stop_id as from_stop_id,
    there.stop_id as to_stop_id,
    is_forbidden,
    minimum_seconds
from source.given_transfers
join named_quays as here on here.name = from_stop
join named_quays as there on there.name = to_stop
