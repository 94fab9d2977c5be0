-- One row per bar of an airline's chart, with its legs a day. Over more than 200 days, a bar is the mean of a week.
-- backfill.airline_legs has one row per date and airline, with its number of scheduled legs.
-- Nullable: none
-- Runs after: archive/overview/airline_legs.sql

with days as materialized (
    from backfill.airline_legs
),

dates as (
    select
        date,
        if(max(date) over () - min(date) over () > 200, date_trunc('week', date)::date, date) as bar_start
    from (select distinct date from days)
),

bar_dates as (
    select
        *,
        count(*) over (partition by bar_start) as days_in_bar
    from dates
)

select
    airline,
    bar_start as date,
    round(sum(legs) / any_value(days_in_bar), 1) as value,
    sum(sum(legs)) over (partition by airline) as total,
    (select count(distinct bar_start) < count(*) from dates) as is_weekly
from days
join bar_dates using (date)
group by airline, bar_start
order by total desc, airline, bar_start
