-- One row per coming date (airport is null) and per airport (date is null) that has lost too many take-offs since the
-- delivery in the store `published`. Losses are net of gains, and a flight that the feed marks as cancelled is no loss.

with cancellations as (
    select concat(airline, flight_number) as code, origin as airport, timezone('Europe/Oslo', departs_at::timestamptz)::date as date
    from target.dropped_rows
    join target.listings using (row_id)
    where reason = 'cancelled'
),

calls as (
    select true as is_old, public_code, stop_id, date, departure, can_board
    from published.dated_journeys
    join published.journeys on id = journey_id
    join published.passing_times using (journey_id)
    join published.pattern_stops using (pattern_id, position)

    union all

    -- New days at the far end must not make up for what has gone from the others.
    select false, public_code, stop_id, date, departure, can_board
    from target.dated_journeys
    join target.journeys on id = journey_id
    join target.passing_times using (journey_id)
    join target.pattern_stops using (pattern_id, position)
    where date between (select min(date) from published.day_type_dates) and (select max(date) from published.day_type_dates)
),

take_offs as (
    select is_old, public_code as code, split_part(stop_id, ':', -1) as airport, (date + to_seconds(departure))::date as date
    from calls
    where can_board and calls.date + to_seconds(departure) > $now::timestamp
)

select
    date,
    airport,
    count(*) filter (is_old) as before,
    coalesce(sum(if(is_old, 1, -1)) filter (not is_cancelled), 0) as lost
from (select *, (code, airport, date) in (select (code, airport, date) from cancellations) as is_cancelled from take_offs)
group by grouping sets ((date), (airport))
having lost > $handful and lost * 100 > before * $percent
order by date, lost desc, airport
