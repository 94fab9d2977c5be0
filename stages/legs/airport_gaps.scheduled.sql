-- One row per listed airport with arrivals in a period that has no departures from it.
-- Cancelled departures count as departures: a closed airport is not missing data.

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
-- An aircraft may stay for a weekend.
where last_at is null
    or arrives_at not between first_at - interval 3 day and last_at + interval 3 day
group by all
