-- One row: how well the whole real-time log matches the timetable. `match_rows` has a row for each row of the log, with
-- the journey and call that it was found to be about. A row is unassigned if it names no journey at all.
-- `legs` counts the hops from one stop to the next whose departure and arrival were both matched.
-- Nullable: none

with whole_legs as (
    select
        journey_id,
        date,
        position
    from match_rows
    where is_matched
        and kind = 'departure'

    intersect

    select
        journey_id,
        date,
        position - 1
    from match_rows
    where is_matched
        and kind = 'arrival'
)

select
    count(*) as observations,
    count(*) filter (is_matched) as matched,
    count(*) filter (not is_assigned) as unassigned,
    count(*) filter (is_contradictory) as contradictory,
    observations - matched - unassigned as unmatched,
    count(distinct (journey_id, date)) filter (is_matched) as journeys,
    (select count(*) from whole_legs) as legs
from match_rows
