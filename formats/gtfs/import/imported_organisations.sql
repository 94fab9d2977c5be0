-- One row per agency, which is both the authority and the operator of its routes.
-- The column `gtfs` keeps the agency_id for a GTFS export. target.filled makes JSON of the fields that are not null.

select distinct on (id)
    coalesce(agency_id, 'agency') as id,
    agency_name as name,
    coalesce(with_scheme(agency_url), agency_url) as url,
    agency_phone as phone,
    target.filled({agency_id: agency_id}) as gtfs
from source.gtfs_agency
order by id, row_number
