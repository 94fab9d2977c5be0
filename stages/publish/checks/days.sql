-- One row per date near those of the deliveries, with the kind of day that it is in Norway's air traffic.
-- Runs after: none

with dates as (
    select
        unnest(generate_series(min(departs_at)::date - 1, max(departs_at)::date + 1, interval 1 day))::date as date
    from (select departs_at from checks.kept union all select departs_at from checks.offered)
),

-- Easter follows Gauss's rule, with the constants for 1900 to 2099.
landmarks as (
    select
        date,
        year(date) as year,
        strftime(date, '%m-%d') as day,
        (19 * (year % 19) + 24) % 30 as moon,
        (2 * (year % 4) + 4 * (year % 7) + 6 * moon + 5) % 7 as to_sunday,
        date - make_date(year, 3, 22) - moon - to_sunday + if(to_sunday = 6 and moon >= 28, 7, 0) as after_easter,
        least(abs(date - make_date(year, 5, 1)), abs(date - make_date(year, 5, 17))) as from_may_holiday,
        -- The airlines' seasons start on the last Sundays of March and October.
        date - make_date(year, 3, 31) + dayofweek(make_date(year, 3, 31)) as into_summer_season,
        date - make_date(year, 10, 31) + dayofweek(make_date(year, 10, 31)) as into_winter_season
    from dates
)

select
    date,
    case
        -- Good Friday and Christmas Day, when most airports are shut.
        when after_easter = -2 or day = '12-25' then 'closed'
        -- Easter from the Saturday before Palm Sunday, and Ascension and Whitsun with their weekends.
        when after_easter between -8 and 2 or after_easter between 38 and 42 or after_easter between 48 and 51
            then 'holiday'
        when day not between '01-06' and '12-19' then 'holiday'
        -- 1 and 17 May, with the days that may join them to a weekend.
        when from_may_holiday <= if(isodow(date) >= 6, 3, 1) then 'holiday'
        -- The summer timetable runs from the schools' last week until they start again.
        when day between '06-20' and '08-17' then 'summer'
        -- The state's regional contracts start on 1 April, so a season's timetable takes two weeks to settle.
        when into_summer_season between 0 and 13 or into_winter_season between 0 and 13 then 'unsettled'
        else 'ordinary'
    end as kind,
    2 * year + (into_summer_season >= 0)::integer + (into_winter_season >= 0)::integer as season
from landmarks
