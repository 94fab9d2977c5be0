-- One row per line, with its network. Several inputs may share a network, and then the first describes it.

select
    lines.* exclude (file),
    lines.file as place,
    networks.name as network_name,
    authority_id
from source.merged_lines as lines
join (select distinct on (id) * from source.merged_networks order by id, rowid) as networks on networks.id = network_id
