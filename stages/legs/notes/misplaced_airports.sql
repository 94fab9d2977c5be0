-- One row per airport where most rows, and at least $least, are dropped as too fast.
-- Nullable: none

with leg_ends as (
    select
        unnest([origin, destination]) as airport,
        true as is_too_fast
    from target.dropped_rows
    join target.listings using (row_id)
    where reason = 'too_fast'

    union all

    select
        unnest([origin, destination]) as airport,
        false as is_too_fast
    from target.legs
)

select
    airport,
    count(*) filter (is_too_fast) as lost
from leg_ends
group by airport
having lost >= $least
    and 2 * lost > count(*)
order by lost desc, airport
