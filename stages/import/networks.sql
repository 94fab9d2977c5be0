-- One row per network of a line that is kept. Where the input has none, each authority has one.

with named as (
    select
        target.nordic_id(codespace, 'Network', coalesce(network_id, authority_id, operator_id, 'unknown')) as id,
        coalesce(network_name, owner.name, participant) as name,
        target.nordic_id(codespace, 'Authority', coalesce(authority_id, operator_id, 'unknown')) as authority_id
    from target.imported_lines
    left join target.imported_organisations as owner on owner.id = coalesce(authority_id, operator_id)
    cross join target.dataset
)

select distinct on (id) *
from named
where id in (select network_id from target.lines)
order by all
