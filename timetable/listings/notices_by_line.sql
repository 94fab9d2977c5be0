-- One row per line and notice of the line, of one of its calls or of one of its journeys.
-- Nullable: target.notices
-- Runs after: timetable/listings/macros.sql

with used as (
    select distinct
        line_id,
        notice_id as id
    from line_notices()
)

from notices
join used using (id)
order by line_id, id
