-- One row per planned call of the journeys that leave or reach one of $stops between the instants $first and $last.
-- `plan` is real time's copy of the timetable, with a row for each call. All the calls of such a journey are given.
-- Runs after: observations.plan as plan

with visits as (
    from plan
    where stop_id in (select unnest($stops::varchar[]))
        and epoch_ms(coalesce(departs_at, arrives_at)) between $first::bigint and $last::bigint
)

from plan
semi join visits using (journey_id, date)
