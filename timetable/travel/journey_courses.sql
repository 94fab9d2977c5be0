-- One row per journey, with its course. A course is the journeys of a pattern that have the same rules for changing.
-- So flights are apart from other modes, and a journey that a transfer names is a course by itself.
-- Runs after: none

with named as (
    select distinct unnest([from_journey_id, to_journey_id]) as named_journey_id
    from target.transfers
),

described as (
    select
        journeys.id as journey_id,
        pattern_id,
        line_id,
        coalesce(journeys.mode, lines.mode) = 'air' as is_flight,
        named_journey_id
    from target.journeys
    join target.patterns on patterns.id = pattern_id
    join target.lines on lines.id = line_id
    left join named on named_journey_id = journeys.id
)

select
    *,
    dense_rank() over (order by pattern_id, is_flight, named_journey_id)::integer as course_id
from described
