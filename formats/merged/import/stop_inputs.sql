-- One row per quay of a merged timetable and input whose journeys call there. A quay is given by its first stop.
-- kept_journeys has the timetable's journeys, and a journey's key is its rowid in merged_journeys.

with input_patterns as (
    select
        kept.pattern_id,
        journeys.file as input,
        bool_or(coalesce(journeys.mode, lines.mode) = 'air') as has_flights
    from target.kept_journeys as kept
    join source.merged_journeys as journeys on journeys.rowid = kept.journey_key
    join target.lines on lines.id = kept.line_id
    group by all
),

quays as (
    select
        id,
        quay_id,
        min(id) over (partition by quay_id) as first_stop_id
    from target.stops
)

select
    quay_id,
    first_stop_id as stop_id,
    input,
    bool_or(has_flights) as has_flights
from input_patterns
join target.pattern_stops using (pattern_id)
join quays on quays.id = pattern_stops.stop_id
group by all
