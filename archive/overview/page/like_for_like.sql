-- One row per airline and period after the first: its departures a day, and those of the period before, like for like.
-- An airport whose data is missing on most days of either period has its departures left out of both. Its arrivals are
-- left out too if a dump of the status feed lacks it, since that feed lists a leg in the files of both its ends.
-- Only the days that are otherwise complete count. If four weeks of them lie a year apart, those are compared.
-- Otherwise each weekday is compared with the same weekday.
-- Nullable: none
-- Runs after: archive/overview/page/period_traffic.sql

with sides as (
    -- Each period is the new side of its own comparison, and the old side of the next period's.
    select
        period + later as comparison,
        later = 0 as is_new,
        date,
        missing_airports,
        is_complete
    from period_days, (values (0), (1)) as steps (later)
    where is_whole_day
        and (is_complete or (doubted_dump is null and legs_in_doubt = 0))
),

often_missing as (
    select distinct
        comparison,
        airport
    from (
        select
            comparison,
            is_new,
            unnest(missing_airports) as airport,
            count(*) over (partition by comparison, is_new) as days
        from sides
    )
    group by comparison, is_new, airport, days
    having 2 * count(*) > days
),

with_left_out as (
    select
        *,
        array(select airport from often_missing where comparison = sides.comparison order by all) as left_out
    from sides
),

usable as (
    select
        *,
        exists (
            from history_dumps
            where feed is distinct from 'scheduled'
                and list_has_any(history_dumps.missing_airports, left_out)
        ) as lacks_arrivals,
        if(is_new, date, date + 364) as as_new_date
    from with_left_out
    where is_complete
        or (len(missing_airports) > 0 and list_has_all(left_out, missing_airports))
),

keyed as (
    select
        *,
        count(*) filter (has_partner and is_new) over (partition by comparison) >= 28 as is_year_on_year,
        if(is_year_on_year, as_new_date - date '1970-01-01', isodow(date)) as day_key
    from (
        select
            *,
            count(*) over (partition by comparison, as_new_date) = 2 as has_partner
        from usable
    )
),

-- Each day stands for an equal share of its key's side.
weighted as (
    select
        *,
        1 / count(*) over (partition by comparison, day_key, is_new) as weight
    from keyed
    qualify count(distinct is_new) over (partition by comparison, day_key) = 2
)

select
    comparison as period,
    airline,
    left_out,
    lacks_arrivals,
    is_year_on_year,
    coalesce(sum(weight * departures) filter (not is_new), 0) as before,
    coalesce(sum(weight * departures) filter (is_new), 0) as after
from weighted
join (select * exclude (period) from period_traffic) using (date)
where not list_contains(left_out, origin)
    and not (lacks_arrivals and list_contains(left_out, destination))
group by all
order by period, airline
