-- One row per authority of a network. One that the input refers to and does not define is named after the network.

with defined as (
    select organisation.* replace (target.object_id(dataset.codespace, 'Authority', organisation.id) as id)
    from target.imported_organisations as organisation, target.dataset
),

completed as (
    select distinct on (networks.authority_id)
        defined.* replace (
            networks.authority_id as id,
            coalesce(defined.name, networks.name) as name,
            coalesce(target.web_address(defined.url), settings.authority_url) as url
        )
    from target.networks
    left join defined on defined.id = networks.authority_id
    cross join target.import_settings as settings
    order by all
)

-- The cast to a row of target.authorities drops any column that only operators have.
select unnest(cast_to_type(completed, (select authorities from target.authorities limit 0)))
from completed
order by id
