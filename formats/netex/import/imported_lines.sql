-- One row per line. One that names no operator takes its journeys' most usual, and one that names no authority the delivery's only one.

with lines as (
    select distinct on (id) * from source.netex_lines order by id, rowid
),

groups as (
    select distinct on (id) * from source.netex_groups order by id, rowid
),

usual_operators as (
    select line_id as id, mode(operator_id order by operator_id) as usual_operator_id
    from target.imported_journeys
    group by all
),

only_authority as (
    select if(count(distinct id) = 1, min(id), null) as only_id
    from source.netex_organisations
    where type = 'Authority'
)

select
    lines.id,
    lines.name,
    public_code,
    mode,
    submode,
    colour,
    text_colour,
    coalesce(operator_id, usual_operator_id) as operator_id,
    coalesce(groups.authority_id, lines.authority_id, only_id) as authority_id,
    network_id,
    groups.name as network_name
from lines
left join groups on groups.id = group_id
left join usual_operators on usual_operators.id = lines.id
cross join only_authority
