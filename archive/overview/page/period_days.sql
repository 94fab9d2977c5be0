-- One row per date that any dump covers, with its period, counted from 1.
-- A month without dumps starts a new period. A run of dates that is longer than a year has a period for each year.
-- Runs after: archive/overview/traffic.sql

with marked as (
    select
        *,
        coalesce(date - lag(date) over (order by date) > 31, true) as starts_run
    from backfill.coverage
),

runs as (
    select
        *,
        count(*) filter (starts_run) over (order by date) as run
    from marked
),

years as (
    select
        *,
        if(max(date) over whole_run - min(date) over whole_run > 366, year(date), 0) as year
    from runs
    window whole_run as (partition by run)
)

select
    * exclude (starts_run, run, year),
    dense_rank() over (order by run, year) as period
from years
