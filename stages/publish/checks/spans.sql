-- One row per earlier publication (its legs are in `kept`), and one for the new delivery (its legs are in `offered`,
-- and its publication is null), with the time that its flights cover.
-- A few stray flights far ahead are no promise of data up to there. So it ends on the last date that has more flights
-- than `handful`, which is a setting.
-- Runs after: stages/publish/checks/tables.sql

with days as (
    select
        publication,
        departs_at::date as date,
        count(*) as flights,
        min(departs_at) as starts_at,
        max(arrives_at) as ends_at
    from (
        from kept

        union all by name

        from offered
    )
    group by all
)

select
    publication,
    min(starts_at) as starts_at,
    coalesce(max(date) filter (flights > handful), max(date)) as last_date,
    coalesce(max(ends_at) filter (flights > handful), max(ends_at)) as ends_at
from days, terms
group by all
