-- One row: what has become of a subject whose legs differed by $share, as $kind says, from $first_date to $last_date.
-- Its later dates may have limits that would show that (`has_sound_dates`), or differ by under half of it (`is_back`).
-- `ends_quiet` says that the delivery's last date has wide limits. The others compare tonight with the last refusal.
-- Nullable: none

with own as (
    select
        *,
        date > $last_date::date and basis in ('published', 'usual') and expected > 0 as is_later,
        case $kind when 'shrunk' then missing when 'retimed' then changed else new end as differing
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
    coalesce(sum(expected) filter (is_later and not is_quiet) > max(handful), false) as has_sound_dates,
    coalesce(sum($share * expected - 2 * differing) filter (is_later and basis = 'usual') > max(handful), false)
        as is_back,
    coalesce((select is_quiet from last_day), false) as ends_quiet,
    coalesce(sum(expected) filter (basis = 'refused'), 0) as refused_legs,
    coalesce(sum(legs) filter (basis = 'refused'), 0) as legs,
    coalesce(sum(changed) filter (basis = 'refused'), 0) as changed
from own
