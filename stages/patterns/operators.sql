-- One row per airline that has a flight.
-- airlines is the reference table of all airlines, and flight_routes has the sequences of airports that each one flies.

select
    concat(codespace, ':Operator:', code) as id,
    name,
    legal_name,
    company_number,
    url,
    phone
from source.airlines
cross join target.flight_dataset
where code in (select airline from target.flight_routes)
