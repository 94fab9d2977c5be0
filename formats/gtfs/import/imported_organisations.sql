-- One row per agency, which is both the authority and the operator of its routes.

select
    coalesce(agency_id, 'agency') as id,
    agency_name as name,
    if(regexp_matches(agency_url, '(?i)^https?://'), lower(agency_url[1:5]) || agency_url[6:], 'https://' || agency_url) as url,
    agency_phone as phone
from source.gtfs_agency
