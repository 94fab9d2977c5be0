-- One row per listed airport whose own rows may be missing from a dump of the scheduled feed.
-- The sign of that is that flights arrive there long before its first departure or long after its last, or that it
-- has no departures at all (`is_absent`). `row_count` is the number of such arrivals.
-- Departures are read from listings, which has cancelled flights too, so that a closed airport is not taken for a gap.
-- listings has every row of the dump, and legs only those that are published. An airport is listed if the airports
-- table has it.

with departures as (
    select
        origin as airport,
        min(departs_at) as first_at,
        max(departs_at) as last_at
    from target.listings
    where unreadable is null
    group by all
)

select
    destination as airport,
    count(*) as row_count,
    bool_and(last_at is null) as is_absent
from target.legs
left join departures on departures.airport = destination
-- The margin is three days, since an aircraft may stay at an airport for a weekend.
where last_at is null
    or arrives_at not between first_at - interval 3 day and last_at + interval 3 day
group by all
