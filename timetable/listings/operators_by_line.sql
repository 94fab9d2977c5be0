-- One row per line and operator of the line or of one of its journeys.
-- line_journeys has each journey with its line, and `run_by`: the journey's own operator, or else the line's.
-- Nullable: target.operators
-- Runs after: timetable/views.sql

with used as (
    select
        id as line_id,
        operator_id as id
    from lines

    union

    select
        line_id,
        run_by
    from line_journeys
)

from operators
join used using (id)
order by line_id, id
