-- One row per network, which is a group of lines, that has a line in the timetable.
-- A line that names no network is in one that is made for its authority, or else for its operator (network_id_of).
-- object_id turns an id of the input, such as 12, into ABC:Authority:12.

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
