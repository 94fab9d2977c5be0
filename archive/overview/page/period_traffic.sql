-- One row per airline, route and date that a dump covers, with its departures and its period.
-- Runs after: archive/overview/page/period_days.sql

select
    period,
    route_departures.*
from route_departures
join period_days using (date)
