-- One row: how the whole log matches the plan.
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
