-- One row per link that a pattern must name. A link is the way from one stop to the next.
-- EPIP leaves a link unnamed if it follows from its two stops. It does not where patterns go between those by
-- different links, or where one of them has no link there.
-- The writer gets each pattern (`id`) with a list of these links (`item`), in the order of `position`.
-- Nullable: none

with hops as (
    select
        pattern_id,
        position,
        link_id,
        stop_id,
        lead(stop_id) over (partition by pattern_id order by position) as next_stop_id
    from pattern_stops
)

select
    pattern_id as id,
    position,
    link_id as item
from hops
qualify link_id is not null
    and count(distinct coalesce(link_id, '')) over (partition by stop_id, next_stop_id) > 1
