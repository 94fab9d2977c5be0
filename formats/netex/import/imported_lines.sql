-- One row per line. One that names no operator takes its journeys' most usual, and one that names no authority the only
-- one of its file or of the delivery.

with lines as (
    -- What one version or copy does not say, another may.
    select
        id,
        arg_min(columns(* exclude (id, version, rowid)), (-version, rowid))
    from (
        select
            * replace (coalesce(version, 0) as version),
            rowid
        from source.netex_lines
    )
    group by id
),

groups as (
    select distinct on (id) * from source.netex_groups order by id, rowid
),

memberships as (
    select
        line_id as id,
        min(id) as holder_id
    from (
        select
            id,
            unnest(line_ids) as line_id
        from source.netex_groups
    )
    group by all
),

usual_operators as (
    select
        line_id as id,
        mode(operator_id order by operator_id) as usual_operator_id
    from target.imported_journeys
    group by all
),

only_authorities as (
    select
        file,
        if(count(distinct id) = 1, min(id), null) as only_id,
        grouping(file) = 1 as is_of_all
    from source.netex_organisations
    where type = 'Authority'
    group by rollup (file)
)

select
    lines.id,
    target.as_given(lines.id) as source_id,
    lines.file || ':' || line as place,
    lines.name,
    public_code,
    mode,
    submode,
    colour,
    text_colour,
    coalesce(operator_id, usual_operator_id) as operator_id,
    coalesce(groups.authority_id, lines.authority_id, of_file.only_id, of_all.only_id) as authority_id,
    network_id,
    groups.name as network_name,
    description,
    url,
    private_code,
    noticed.notice_ids,
    key_values,
    gtfs
from lines
left join memberships using (id)
left join groups on groups.id = coalesce(group_id, holder_id)
left join target.noticed_objects as noticed
    on kind = 'line'
    and object_id = lines.id
left join usual_operators on usual_operators.id = lines.id
left join only_authorities as of_file on of_file.file = lines.file
left join only_authorities as of_all on of_all.is_of_all
