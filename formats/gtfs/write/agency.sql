-- agency.txt: one row per operator of a line. agency_ids gives each operator its id in GTFS.
-- GTFS requires a web address, so the authority's serves where the operator has none.
-- Runs after: formats/gtfs/write/macros.sql

with authority_urls as (
    select
        operator_id as id,
        arg_min(gtfs_url(authorities.url), lines.id) as authority_url
    from lines
    join networks on networks.id = network_id
    join authorities on authorities.id = authority_id
    group by all
)

select
    agency_id,
    name as agency_name,
    coalesce(
        gtfs_url(url),
        authority_url,
        error(concat(
            'GTFS needs a web address for ',
            name,
            ', and the input has none for it or its authority.',
            chr(10),
            'Give one with --set authorityUrl=URL.'
        ))
    ) as agency_url,
    time_zone as agency_timezone,
    nullif(language, 'und') as agency_lang,
    phone as agency_phone
from operators
join authority_urls using (id)
join agency_ids using (id)
cross join dataset
order by id
