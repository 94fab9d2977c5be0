-- One row per airline and pair of end airports.

with heliports as (
    select coalesce(list(iata), []) as codes from source.airports where kind = 'heliport'
)

select
    line_id as id,
    concat(first_airport.short_name, '-', second_airport.short_name) as name,
    'air' as mode,
    if(bool_or(list_has_any(flight_routes.airports, heliports.codes)), 'helicopterService', 'domesticFlight') as submode,
    concat('AVI:Operator:', airline) as operator_id,
    concat('AVI:Network:', airline) as network_id
from target.flight_routes
join source.airports as first_airport on first_airport.iata = first_end
join source.airports as second_airport on second_airport.iata = second_end
cross join heliports
group by line_id, airline, first_airport.short_name, second_airport.short_name
