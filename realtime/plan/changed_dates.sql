-- One row per date whose plan file must be written again. The plan is real time's own copy of the timetable's calls.
-- `kept_calls` is the plan on disk, and `plan` is the new one. A sum of hashes compares their rows in any order.
-- Nullable: none
-- Runs after: observations.plan as kept_calls, observations.plan as plan

with old as (
    select
        date,
        sum(hash(kept_calls)) as digest
    from kept_calls
    group by date
),

new as (
    select
        date,
        sum(hash(plan)) as digest
    from plan
    group by date
)

select date
from old
full join new using (date)
where old.digest is distinct from new.digest
