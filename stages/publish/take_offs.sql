-- One row of published_legs per dated leg of the timetable in the store `target`.
-- The code of an airline or an airport is the last part of its id. The stop of an airport that has moved has more
-- after a hyphen, as in BOO-9003, and is still the same airport.
-- A leg is one take-off and landing. published_legs is the form in which the checks before publishing compare
-- deliveries, with times on local clocks. dated_journeys has a row for each journey and date that it runs on.

with hops as (
    select
        journey_id,
        public_code as flight,
        split_part(coalesce(journeys.operator_id, lines.operator_id), ':', -1) as airline,
        regexp_replace(split_part(stop_id, ':', -1), '^([A-Z]{3})-.*', '\1') as origin,
        lead(origin) over onward as destination,
        departure,
        lead(coalesce(arrival, departure)) over onward as arrival
    from (select * rename (id as journey_id) from target.journeys) as journeys
    join target.patterns on patterns.id = pattern_id
    join (
        select
            id,
            operator_id
        from target.lines
    ) as lines on lines.id = line_id
    join target.passing_times using (journey_id)
    join target.pattern_stops using (pattern_id, position)
    window onward as (partition by journey_id order by position)
)

select
    flight,
    airline,
    origin,
    destination,
    date + to_seconds(departure) as departs_at,
    date + to_seconds(arrival) as arrives_at,
    false as is_cancelled
from hops
join target.dated_journeys using (journey_id)
where destination is not null
