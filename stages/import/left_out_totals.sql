-- One row per reason for which journeys were left out, the most frequent first.
-- left_out_journeys has the input's journeys that are not in the timetable. `place` is where one stands in the input,
-- such as a file and a row.
-- Nullable: none

select
    reason,
    count(*) as journeys,
    -- A GTFS trip with frequencies is many journeys, but only one entry of the input.
    count(distinct place) as entries,
    -- The journeys that an input of a merge left out have negative keys, which count down.
    arg_min(concat(id, ' (' || place || ')', '. ' || detail), abs(journey_key)) as example
from target.left_out_journeys
group by all
order by journeys desc, reason
