-- One row per row of backfill.traffic on a date that a dump covers, with its period.
-- Runs after: archive/overview/page/period_days.sql

select
    period,
    traffic.*
from backfill.traffic
join period_days using (date)
