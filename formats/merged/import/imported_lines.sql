-- One row per line of any input of a merge, with its network. Inputs may share a network, and the first describes it.
-- `file` names the input that a row is from. Messages give that as the `place` where the line stands.

select
    lines.* exclude (file),
    lines.file as place,
    networks.name as network_name,
    authority_id
from source.merged_lines as lines
join (select distinct on (id) * from source.merged_networks order by id, rowid) as networks on networks.id = network_id
