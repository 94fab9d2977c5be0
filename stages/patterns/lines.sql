-- One row per airline and pair of end airports.
-- flight_routes has each sequence of airports that an airline flies, with its line and the line's two ends.
-- For example, an airline's BOO-RET-LKN and LKN-BOO are on the same line.

with kinds as (
    select
        coalesce(list(iata) filter (kind = 'heliport'), []) as heliports,
        coalesce(list(iata) filter (is_abroad), []) as abroad
    from source.airports
)

select
    line_id as id,
    concat(first_airport.short_name, '-', second_airport.short_name) as name,
    'air' as mode,
    case
        when bool_or(list_has_any(flight_routes.airports, heliports)) then 'helicopterService'
        when bool_or(list_has_any(flight_routes.airports, abroad)) then 'internationalFlight'
        else 'domesticFlight'
    end as submode,
    concat(codespace, ':Operator:', airline) as operator_id,
    concat(codespace, ':Network:', airline) as network_id
from target.flight_routes
join source.airports as first_airport on first_airport.iata = first_end
join source.airports as second_airport on second_airport.iata = second_end
cross join kinds
cross join target.flight_dataset
group by line_id, codespace, airline, first_airport.short_name, second_airport.short_name
