-- One row per row of the scheduled feed, with its times as UTC instants.
-- Each row is a whole leg, so its `side` is 'both'. `std` and `sta` are the scheduled times of departure and arrival.
-- Their variations, `std_days` and `sta_days`, say how many days after the date of operation each is.

-- A fix is the user's SQL that corrects the feed. These are the rows that no fix has touched, and the others as the
-- fixes left them.
with fixed as not materialized (
    select *
    from source.scheduled_rows
    anti join target.row_fixes using (row_id)

    union all by name

    select *
    from target.fixed_rows
),

-- A dump has few distinct dates and times, so each is parsed once. Times and zones become seconds.
-- A value that cannot be read becomes null, and `unreadable` below names it.
days as (
    select
        date_of_operation,
        target.feed_date(date_of_operation) as day,
        target.zone_seconds(regexp_extract(date_of_operation[11:], '[+-]\d\d:\d\d$')) as day_zone
    from (select distinct date_of_operation from fixed)
),

clocks as (
    select
        clock,
        target.clock_seconds(clock) - target.clock_zone(clock) as seconds
    from (select distinct unnest([std, sta]) as clock from fixed)
),

parsed as (
    select
        fixed.*,
        day,
        day_zone,
        departure_clock.seconds as departure,
        arrival_clock.seconds as arrival,
        if(std_days is null, 0, target.variation_days(std_days)) as departure_days,
        target.variation_days(sta_days) as arrival_days
    from fixed
    left join days using (date_of_operation)
    left join clocks as departure_clock on departure_clock.clock = std
    left join clocks as arrival_clock on arrival_clock.clock = sta
),

timed as (
    select
        *,
        day + to_seconds(86400 * departure_days + departure) as departs_at,
        coalesce(
            day + to_seconds(86400 * arrival_days + arrival),
            -- Without a variation, the arrival is the next time that the clock shows its time.
            departs_at + to_seconds((arrival - departure + 3 * 86400) % 86400)
        ) as arrives_at
    from parsed
)

select
    row_id,
    'both' as side,
    upper(airline) as airline,
    flight_number,
    upper(coalesce(suffix, '')) as suffix,
    upper(origin) as origin,
    upper(destination) as destination,
    departs_at,
    arrives_at,
    upper(service_type) as service_type,
    coalesce(upper(cancelled) in ('C', 'Y', 'YES', 'J', 'JA', 'TRUE', '1'), false) as is_cancelled,
    case
        when airline is null then 'airline.designator is missing'
        when origin is null then 'departure.station is missing'
        when destination is null then 'arrival.station is missing'
        when not regexp_full_match(coalesce(flight_number, ''), '\d{1,5}')
            then concat('flight.number "', flight_number, '" is not a number')
        when not is_cancelled and upper(cancelled) not in ('N', 'NO', 'NEI', 'FALSE', '0')
            then concat('cancelled "', cancelled, '" is neither C nor N')
        when day is null then concat('date.of.operation "', date_of_operation, '" is not a date such as 2026-01-31')
        when departure is null then concat('std "', std, '" is not a time of day')
        when arrival is null then concat('sta "', sta, '" is not a time of day')
        when departure_days is null then concat('variation.std "', std_days, '" is not a number of days')
        when arrival_days is null and sta_days is not null
            then concat('variation.sta "', sta_days, '" is not a number of days')
        when departure + day_zone not between 0 and 86399
            then concat('std "', std, '" is on another day in the zone of "', date_of_operation, '": write both in UTC')
        when arrival + day_zone not between 0 and 86399 and sta_days is not null
            then concat('sta "', sta, '" is on another day in the zone of "', date_of_operation, '": write both in UTC')
    end as unreadable,
    aircraft_type,
    aircraft_configuration
from timed
