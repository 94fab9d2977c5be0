-- One row per authority of a network. One that the input refers to and does not define is named after the network.

with defined as (
    select imported_organisations.* replace (target.nordic_id(codespace, 'Authority', id) as id)
    from target.imported_organisations, target.dataset
)

select distinct on (authority_id)
    authority_id as id,
    coalesce(defined.name, networks.name) as name,
    legal_name,
    company_number,
    coalesce(url, authority_url) as url,
    phone,
    gtfs
from target.networks
left join defined on defined.id = authority_id
cross join target.import_settings
order by all
