-- One row per dated journey from $first to $last that has positions in the log, and no closed trail with all of them.
-- `match_rows` has the journey that each row of the log was about, and `trail_rows` the saved trails.
-- Nullable: none

with reported as (
    select
        journey_id as id,
        date,
        max(number) as last_number
    from match_rows
    where kind = 'position'
        and date between $first::date and $last::date
    group by all
)

select
    id,
    date
from reported
anti join trail_rows as closed
    on closed.id = reported.id
    and closed.date = reported.date
    and closed.closedAt is not null
    and closed.number >= last_number
