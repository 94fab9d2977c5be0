-- One row per date of a calendar in another zone, and each number of days that its journeys may have to go back.
-- A day starts at noon minus 12 hours, in either zone.

with dates as (
    select
        calendar_id,
        journeys.time_zone,
        dataset.time_zone as common_zone,
        date as own_date
    from (
        select distinct
            calendar_id,
            time_zone
        from target.imported_journeys
    ) as journeys
    join target.dataset on dataset.time_zone != journeys.time_zone
    join target.imported_dates using (calendar_id)
),

shifts as (
    select
        *,
        epoch(timezone(time_zone, own_date + interval 12 hour)) as own_noon,
        own_noon - epoch(timezone(common_zone, own_date + interval 12 hour)) as same_day_shift,
        own_noon - epoch(timezone(common_zone, own_date - days_back + interval 12 hour)) as shift
    from
        dates,
        (
            values
                (0),
                (1),
                (2)
        ) as days (days_back)
)

select
    calendar_id,
    time_zone,
    own_date,
    same_day_shift,
    days_back,
    shift,
    md5(to_json((calendar_id, time_zone, same_day_shift, shift))) as shifted_id
from shifts
where days_back <= greatest(0, ceil(-same_day_shift / 82800))
