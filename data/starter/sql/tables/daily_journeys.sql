-- One row per line and date, with how many journeys it has.

-- This file becomes the table own.daily_journeys, and the first comment is its description.
-- It may read the tables of source and target, and your other tables.
select
    lines.id as line_id,
    lines.name as line,
    lines.mode,
    dated_journeys.date,
    count(*) as journeys
from target.dated_journeys
join target.journeys on journeys.id = dated_journeys.journey_id
join target.patterns on patterns.id = journeys.pattern_id
join target.lines on lines.id = patterns.line_id
group by all
order by all
