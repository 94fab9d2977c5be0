-- One row per line, the busiest first, as the report lists them.
-- pattern_runs has the counts for each pattern. In `dated_journeys`, a journey counts once for each date that it runs
-- on.
-- Nullable: none
-- Runs after: stages/validate/overview/pattern_runs.sql

select
    lines.id,
    lines.name,
    operators.name as operator,
    sum(journeys) as journeys,
    sum(dated_journeys) as datedJourneys,
    min(first_date) as firstDate,
    max(last_date) as lastDate
from pattern_runs
join target.patterns on patterns.id = pattern_id
join target.lines on lines.id = line_id
join target.operators on operators.id = operator_id
group by all
order by datedJourneys desc, lines.id
