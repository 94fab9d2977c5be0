-- One row per network of a line that is kept. Where the input has none, each authority has one.

with named as (
    select
        target.network_id_of(dataset.codespace, line) as id,
        coalesce(line.network_name, owner.name, dataset.participant) as name,
        target.object_id(
            dataset.codespace,
            'Authority',
            coalesce(line.authority_id, line.operator_id, 'unknown')
        ) as authority_id
    from target.imported_lines as line
    left join target.imported_organisations as owner on owner.id = coalesce(line.authority_id, line.operator_id)
    cross join target.dataset
)

select distinct on (id) *
from named
where id in (select network_id from target.lines)
order by all
