-- One row per airport where most rows, and at least $least, are dropped as too fast.
-- That suggests that the airport's coordinates are wrong, since a leg's speed is worked out from them.
-- dropped_rows has the rows that are not published, listings has their airports, and legs has what is published.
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
