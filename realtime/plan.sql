-- One row per call of each dated journey on the dates in `plan_dates`, with its times as instants.

with days as (
    select date, timezone(time_zone, date + interval 12 hour) - interval 12 hour as day_start, time_zone
    from plan_dates, target.dataset
)

select
    journey_id,
    date,
    position,
    if(position > 1, day_start + to_seconds(coalesce(arrival, departure)), null) as arrives_at,
    if(position < count(*) over journey, day_start + to_seconds(coalesce(departure, arrival)), null) as departs_at,
    min(coalesce(departure, arrival)) over journey as start,
    time_zone,
    journeys.public_code,
    coalesce(journeys.mode, lines.mode) as mode,
    lines.id as line_id,
    lines.name as line_name,
    operators.id as operator_id,
    operators.name as operator_name,
    stop_id,
    stops.code as stop_code,
    stops.name as stop_name,
    quay_id,
    journeys.source_id as source_journey,
    lines.source_id as source_line,
    stops.source_id as source_stop,
    source_sequence
from target.dated_journeys
join days using (date)
join target.passing_times using (journey_id)
join target.journeys on journeys.id = journey_id
join target.pattern_stops using (pattern_id, position)
join target.patterns on patterns.id = pattern_id
join target.lines on lines.id = line_id
join target.operators on operators.id = coalesce(journeys.operator_id, lines.operator_id)
join target.stops on stops.id = stop_id
window journey as (partition by journey_id, date)
