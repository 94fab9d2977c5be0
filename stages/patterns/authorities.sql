-- One row: the authority, which is the organisation behind the timetable. It comes from the reference table of that
-- name. flight_dataset has the codespace, which is the first part of every id.

select
    concat(codespace, ':Authority:', code) as id,
    name,
    legal_name,
    company_number,
    url,
    phone
from source.authority
cross join target.flight_dataset
