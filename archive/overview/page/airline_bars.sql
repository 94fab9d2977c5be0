-- One row per bar of an airline's chart of one period, with its departures and seats a day.
-- In a period of more than 100 days, a bar is a week. It is the mean of the week's complete days, if it has any.
-- `seats` is null unless they are known for every departure.
-- Nullable: seats
-- Runs after: archive/overview/page/period_traffic.sql

with days as (
    select
        period,
        date,
        is_complete,
        count(*) over (partition by period) > 100 as is_weekly,
        if(is_weekly, date_trunc('week', date)::date, date) as bar_start
    from period_days
),

counted_days as (
    from days
    qualify is_complete = bool_or(is_complete) over (partition by period, bar_start)
),

airlines as (
    select
        airline,
        coalesce(any_value(name), airline) as name,
        sum(departures) as total
    from period_traffic
    left join backfill.airlines on code = airline
    group by airline
),

by_day as (
    select
        airline,
        date,
        sum(columns(['departures', 'departures_with_seats', 'seats', 'in_doubt']))
    from period_traffic
    group by all
)

select
    airline,
    name,
    period,
    bar_start as date,
    is_weekly,
    is_complete,
    count(*) as days,
    coalesce(sum(departures), 0) / days as departures,
    if(sum(departures_with_seats) < sum(by_day.departures), null, coalesce(sum(seats), 0) / days) as seats,
    (select coalesce(sum(in_doubt), 0) from period_traffic where airline = airlines.airline) as in_doubt
from counted_days
cross join airlines
left join by_day using (airline, date)
group by airline, name, total, period, bar_start, is_weekly, is_complete, airlines.airline
order by total desc, airline, period, bar_start
