-- One row per date whose calls in the new `plan` are not those that are kept on disk.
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
