-- One row: what has become of a subject that differed from $first_date to $last_date.
-- `sound_legs` are its expected legs on later dates whose limits would show a difference, and `ends_quiet` says that
-- the delivery's last date is no such date. The others compare tonight with the delivery that was last refused.
-- Nullable: none

with own as (
    from checks.subjects
    where subject = $subject
        and date >= $first_date::date
),

last_day as (
    select is_quiet
    from checks.subjects
    where type = 'network'
        and basis != 'refused'
    -- The data may end early on its last date.
    order by expected > handful desc, date desc, basis desc
    limit 1
)

select
    coalesce(sum(expected) filter (date > $last_date::date and not is_quiet and basis in ('published', 'usual')), 0)
        as sound_legs,
    coalesce((select is_quiet from last_day), false) as ends_quiet,
    coalesce(sum(expected) filter (basis = 'refused'), 0) as refused_legs,
    coalesce(sum(legs) filter (basis = 'refused'), 0) as legs,
    coalesce(sum(changed) filter (basis = 'refused'), 0) as changed
from own
