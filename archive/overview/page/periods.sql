-- One row per period of the overview's charts, with its dates.
-- Nullable: none
-- Runs after: archive/overview/page/period_days.sql

select
    period,
    min(date) as first,
    max(date) as last
from period_days
group by period
order by period
