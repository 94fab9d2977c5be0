-- Gives each line and route that the delivery has several times the validity of all its copies together.
-- Such a line is valid whenever any copy is, and one version of it whenever any copy of that version is.
-- A validity is the set of conditions, such as ValidBetween, that one frame or object has.
-- Runs after: none

-- One row per line or route whose copies differ in validity, and one more for each of its versions.
-- all_ids is null if some copy is always valid.
create or replace temp table repeats as
with copies as (
    select
        'line' as kind,
        id,
        version,
        validity_ids
    from source.netex_lines

    union all

    select
        'route',
        id,
        version,
        validity_ids
    from source.netex_routes
),

differing as (
    from copies
    qualify count(distinct coalesce(validity_ids, [])) over (partition by kind, id) > 1
)

select
    kind,
    id,
    version,
    grouping(version) = 1 as is_of_all_versions,
    concat_ws(' ', kind, id, grouping(version), version) as new_id,
    if(count(validity_ids) = count(*), list_distinct(flatten(list(validity_ids))), null) as all_ids
from differing
group by grouping sets ((kind, id), (kind, id, version));

-- All the copies' conditions make one new validity.
insert into source.netex_validities
select validities.* replace (new_id as id)
from (
    select
        new_id,
        unnest(all_ids) as id
    from repeats
)
join source.netex_validities as validities using (id);

create or replace temp view combined_validities as
select
    kind,
    id,
    one.version,
    if(whole.all_ids is null, null, [whole.new_id]) as of_all_versions,
    if(one.all_ids is null, null, [one.new_id]) as of_this_version
from (from repeats where is_of_all_versions) as whole
join (from repeats where not is_of_all_versions) as one using (kind, id);

update source.netex_lines as own
set
    validity_ids = of_all_versions,
    version_validity_ids = of_this_version
from combined_validities as combined
where kind = 'line'
    and combined.id = own.id
    and combined.version is not distinct from own.version;

update source.netex_routes as own
set
    validity_ids = of_all_versions,
    version_validity_ids = of_this_version
from combined_validities as combined
where kind = 'route'
    and combined.id = own.id
    and combined.version is not distinct from own.version
