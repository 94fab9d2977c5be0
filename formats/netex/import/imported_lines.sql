-- One row per line. A line that names no operator takes the one that most of its journeys have.
-- A line that names no authority takes the only one in its file, or else the only one in the delivery.

with line_versions as (
    select
        * replace (coalesce(version, 0) as version),
        rowid
    from source.netex_lines
),

-- Each column has its value from the highest version that gives one. Among equal versions, the first copy counts.
lines as (
    select
        id,
        arg_min(columns(* exclude (id, version, rowid)), (-version, rowid))
    from line_versions
    group by id
),

-- The first definition of each Network and GroupOfLines.
groups as (
    select distinct on (id) * from source.netex_groups order by id, rowid
),

group_members as (
    select
        id as group_id,
        unnest(line_ids) as line_id
    from source.netex_groups
),

-- A line need not name its group: the group may list the line instead.
memberships as (
    select
        line_id as id,
        min(group_id) as listing_group_id
    from group_members
    group by all
),

usual_operators as (
    select
        line_id as id,
        mode(operator_id order by operator_id) as usual_operator_id
    from target.imported_journeys
    group by all
),

-- One row for each file, and one for the whole delivery. only_id is null where there are several authorities.
only_authorities as (
    select
        file,
        if(count(distinct id) = 1, min(id), null) as only_id,
        grouping(file) = 1 as is_of_delivery
    from source.netex_organisations
    where type = 'Authority'
    group by rollup (file)
)

select
    lines.id,
    -- The reader adds a suffix where files have different lines under one id. as_given removes it.
    target.as_given(lines.id) as source_id,
    lines.file || ':' || line as place,
    lines.name,
    public_code,
    mode,
    submode,
    colour,
    text_colour,
    coalesce(operator_id, usual_operator_id) as operator_id,
    coalesce(groups.authority_id, lines.authority_id, of_file.only_id, of_delivery.only_id) as authority_id,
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
left join groups on groups.id = coalesce(group_id, listing_group_id)
left join target.noticed_objects as noticed
    on kind = 'line'
    and object_id = lines.id
left join usual_operators on usual_operators.id = lines.id
left join only_authorities as of_file on of_file.file = lines.file
left join only_authorities as of_delivery on of_delivery.is_of_delivery
