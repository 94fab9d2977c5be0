-- One row: the authority.

select
    concat('AVI:Authority:', code) as id,
    name,
    legal_name,
    company_number,
    url,
    phone
from source.authority
