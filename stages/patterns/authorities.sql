-- One row: the authority.

select
    concat(codespace, ':Authority:', code) as id,
    name,
    legal_name,
    company_number,
    url,
    phone
from source.authority
cross join target.flight_dataset
