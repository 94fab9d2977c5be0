-- One row per stop of a pattern that has a drawn link to the next.
-- A link is for the hop that its ends name, wherever the pattern lists it.
-- One whose ends are not both stops of the pattern is for the hop where it stands.

with hops as materialized (
    select
        pattern_row_id as path_id,
        position,
        link_id,
        stop_point_id as from_id,
        lead(stop_point_id) over (partition by pattern_row_id order by position) as to_id
    from source.netex_pattern_stops
    where position is not null
        and pattern_row_id in (select pattern_row_id from source.netex_pattern_stops where link_id is not null)
),

listed as materialized (
    select
        path_id,
        position as listed_at,
        link_id,
        links.from_id,
        links.to_id,
        coalesce(list_has_all(stop_ids, [coalesce(links.from_id, ''), coalesce(links.to_id, '')]), false) as names_stops
    from hops
    join (select distinct on (id) * from source.netex_links order by id, rowid) as links on links.id = link_id
    join (
        select
            path_id,
            list(from_id) as stop_ids
        from hops
        group by all
    ) using (path_id)
    where link_id in (select id from target.imported_links)
)

select
    path_id,
    position,
    arg_min(link_id, (listed_at != position, listed_at)) as link_id
from (
    select
        path_id,
        position,
        listed.link_id,
        listed_at
    from hops
    join listed using (path_id, from_id, to_id)

    union all

    select
        path_id,
        listed_at,
        link_id,
        listed_at
    from listed
    where not names_stops
)
group by all
