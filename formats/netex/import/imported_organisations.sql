-- One row per authority or operator. Several files may define the same one, and then the first counts.

select distinct on (id)
    id,
    coalesce(name, legal_name) as name,
    legal_name,
    company_number,
    url,
    phone,
    gtfs
from source.netex_organisations
order by id, rowid
