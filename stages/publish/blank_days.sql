-- One row per coming date on which nothing leaves: at all (airport is null), or from an airport that flights still go to.
-- A cancelled flight counts as a flight. The last date is left out, since the feed's window ends within it.

with flights as (
    select origin, destination, departs_at from target.legs
    union all
    select origin, destination, departs_at
    from target.dropped_rows join target.listings using (row_id)
    where reason = 'cancelled' and departs_at is not null
),

dated as (
    select origin, destination, timezone('Europe/Oslo', departs_at::timestamptz)::date as date from flights
),

days as (
    select date, count(*) as flights from dated group by date
),

-- A few stray flights far ahead are no promise of data up to there, unless the delivery needs them for its reach.
span as (
    select greatest(max(date) filter (flights > $handful), least(max(date), $needed::date)) as last_date
    from days
    having max(flights) > $handful
),

coming as (
    select unnest(range($today::date + 1, last_date, interval 1 day))::date as date from span
)

select null as airport, date from coming anti join days using (date)
union all
select destination, date
from dated as arriving
semi join coming using (date)
anti join dated as leaving on leaving.origin = arriving.destination and leaving.date = arriving.date
group by destination, date
having count(*) > $handful
order by airport nulls first, date
