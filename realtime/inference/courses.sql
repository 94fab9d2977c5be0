-- One row per dated journey in `plan` that has a path and whose id is in $ids, which is a JSON list. It has the planned
-- arrival and departure of each call, in milliseconds. A call that lacks one of them has the other twice.
-- Nullable: times[][]
-- Runs after: observations.plan as plan

with calls as (
    select
        journey_id,
        date,
        path_id,
        {
            position: position,
            arrival: epoch_ms(coalesce(arrives_at, departs_at)),
            departure: epoch_ms(coalesce(departs_at, arrives_at))
        } as call
    from plan
    where journey_id in (select unnest($ids::json::varchar[]))
        and path_id is not null
)

select
    journey_id as id,
    date,
    path_id as pathId,
    [[each.arrival, each.departure]::bigint[2] for each in list_sort(list(call))] as times
from calls
group by journey_id, date, path_id
