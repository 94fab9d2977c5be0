-- One row per coming date on which nothing leaves: at all (airport is null), or from an airport that flights still go
-- to. A cancelled flight counts as a flight. The last date is left out, since the feed's window ends within it.
-- `offered` has the legs of the delivery that is to be published, and its row of `spans` has its last date.
-- `terms` has the time and the settings: `handful` flights are too few to count, and the delivery must reach the share
-- `min_reach` of the time up to `asked_until`.
-- Nullable: airport
-- Runs after: stages/publish/checks/spans.sql

with dated as (
    select
        origin,
        destination,
        departs_at::date as date
    from offered
),

-- A few stray flights far ahead are no promise of data up to there, unless the delivery needs them for its reach.
span as (
    select
        now::date as today,
        handful,
        greatest(
            last_date,
            least((select max(date) from dated), (now + min_reach * (asked_until - now))::date)
        ) as last_date
    from spans, terms
    where publication is null
        and exists (select date from dated group by date having count(*) > handful)
),

coming as (
    select unnest(range(today + 1, last_date, interval 1 day))::date as date
    from span
)

select
    null::varchar as airport,
    date
from coming
anti join dated using (date)

union all

select
    destination,
    date
from dated as arriving
semi join coming using (date)
anti join dated as leaving
    on leaving.origin = arriving.destination
    and leaving.date = arriving.date
group by destination, date
having count(*) > (select handful from terms)
order by airport nulls first, date
