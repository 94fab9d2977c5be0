-- One row per airline that has a flight.

select
    concat('AVI:Operator:', code) as id,
    name,
    legal_name,
    company_number,
    url,
    phone
from source.airlines
where code in (select airline from target.flight_routes)
