-- One row per leg, in the one chain that it belongs to.
-- A chain is the legs of one flight joined end to end, such as BOO-RET-LKN, and its id is that of its first leg.
-- leg_links has a row for each leg that continues another, which is its `previous_leg_id`.

-- A chain starts at a leg that continues no other, and follows the links from there.
with recursive walk as (
    select
        leg_id as chain_id,
        1 as position,
        leg_id
    from target.legs
    anti join target.leg_links using (leg_id)

    union all

    select
        chain_id,
        -- Each step of the walk reads all links, so without a limit an endless chain would take very long.
        if(
            position < 200,
            position + 1,
            error(concat(
                'The flight that starts in row ',
                chain_id,
                ' goes on for more than the limit of 200 legs. Lower maxLayover.'
            ))
        ),
        leg_links.leg_id
    from walk
    join target.leg_links on previous_leg_id = walk.leg_id
)

select *
from walk
order by chain_id, position
