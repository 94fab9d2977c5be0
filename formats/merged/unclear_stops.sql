-- One row for the first line of the user's table of transfers with a name that fits stops in different places.
-- given_stops has the stops that each name in the table fits. Those of one stop place count as one place.
-- Nullable: none

with unclear as (
    select
        given.name,
        listed(list(concat(stops.id, ' (', stops.name, ')') order by stops.id), 4) as choices
    from target.given_stops as given
    join target.stops on stops.id = stop_id
    group by all
    having count(distinct coalesce(stop_place_id, quay_id)) > 1
)

select concat(place, ': "', name, '" fits several stops: ', choices, '. Give the id of one.') as message
from source.given_transfers
join unclear on name in (from_stop, to_stop)
order by line, name
limit 1
