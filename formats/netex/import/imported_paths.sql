-- One row per hop of a pattern that has a drawn link. A hop goes from one stop to the next.
-- Patterns do not always list their links in the right places, so a link goes to the hop between the two stops that it
-- names. A link whose ends are not both stops of the pattern stays where the pattern lists it.
-- A link is a ServiceLink, and imported_links has those that are drawn with points. `path_id` is the pattern's row_id.

with links as (
    select distinct on (id) * from source.netex_links order by id, rowid
),

-- A pattern need not list a link that is the only one between its two stops, and in EPIP it does not. A link that
-- some pattern lists is that pattern's own way, and is lent to no other.
implied_links as materialized (
    select
        from_id,
        to_id,
        min(id) as implied_id
    from links
    semi join target.imported_links using (id)
    group by all
    having count(*) = 1
        and implied_id not in (select link_id from source.netex_pattern_stops where link_id is not null)
),

-- The hops of the patterns that may have any link.
hops as materialized (
    select
        path_id,
        position,
        coalesce(link_id, implied_id) as link_id,
        from_id,
        to_id
    from (
        select
            pattern_row_id as path_id,
            position,
            link_id,
            stop_point_id as from_id,
            lead(stop_point_id) over (partition by pattern_row_id order by position) as to_id
        from source.netex_pattern_stops
        where position is not null
            and (
                exists (from implied_links)
                or pattern_row_id in (select pattern_row_id from source.netex_pattern_stops where link_id is not null)
            )
    )
    left join implied_links using (from_id, to_id)
),

path_stops as (
    select
        path_id,
        list(from_id) as stop_ids
    from hops
    group by all
),

-- The drawn links that each pattern lists.
listed as materialized (
    select
        path_id,
        position as listed_at,
        link_id,
        links.from_id,
        links.to_id,
        coalesce(
            list_has_all(stop_ids, [coalesce(links.from_id, ''), coalesce(links.to_id, '')]),
            false
        ) as ends_are_stops
    from hops
    join links on links.id = link_id
    join path_stops using (path_id)
    where link_id in (select id from target.imported_links)
),

-- Each hop with each link that could be for it.
candidates as (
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
        listed_at as position,
        link_id,
        listed_at
    from listed
    where not ends_are_stops
)

select
    path_id,
    position,
    -- The link that is listed at the hop itself wins, and otherwise the one that is listed first.
    arg_min(link_id, (listed_at != position, listed_at)) as link_id
from candidates
group by all
