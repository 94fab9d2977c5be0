-- One row per call of the journeys on $date, in the order of travel, with its planned times in seconds since 1970 and
-- the way to the next stop.
-- Nullable: points

select
    journey_id as journey,
    pattern_id as pattern,
    patterns.line_id as line,
    epoch(service_day_start(date, time_zone))::bigint + coalesce(arrival, departure) as arrives,
    epoch(service_day_start(date, time_zone))::bigint + coalesce(departure, arrival) as departs,
    [latitude, longitude]::double[2] as point,
    points::double[2][] as points
from target.dated_journeys
cross join target.dataset
join target.journeys on journeys.id = journey_id
join target.patterns on patterns.id = pattern_id
join target.passing_times using (journey_id)
join target.pattern_stops using (pattern_id, position)
join target.stops on stops.id = stop_id
left join target.links on links.id = link_id
where date = $date::date
order by journey_id, position
