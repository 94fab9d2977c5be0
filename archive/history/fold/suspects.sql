-- One row per subject that may differ too much from what was known at the position $earlier, or since.
-- The checks before publishing cost more than the rest of a fold, so they run only if this query finds something. It
-- counts every change against a subject, and uses the lowest limit, so it finds all that the checks would.
-- A position is a dump's place in time. Only the legs that the dump vouches for count: those that it would list if they
-- still flew. A turn below zero marks a row from before its dump's time span.
-- Nullable: none
-- Runs after: archive/history/fold/changed_legs.sql

with differing as (
    from changed_legs

    union all by name

    select columns(['date', 'airline', 'origin', 'destination'])
    from events
    where position > $earlier
        and change in ('withdrawn', 'retimed', 'rerouted')
        and date >= (select first_departure::date from dump)
),

by_route as (
    select
        *,
        count(*) as differing,
        0 as legs
    from differing
    group by all

    union all by name

    select
        date,
        airline,
        origin,
        destination,
        0 as differing,
        count(*) as legs
    from offer as leg, dump
    where is_vouched_for(leg, dump)
    group by all
),

by_date as (
    select
        type,
        subject,
        date,
        sum(differing) as differing,
        sum(legs) as legs
    from (
        select
            *,
            unnest(checks.subjects_of(airline, origin, destination), recursive := true)
        from by_route
    )
    group by all
),

with_limits as (
    select
        *,
        least(
            new,
            retimed,
            case type when 'network' then network when 'route' then route else least(large, small) end
        ) * (legs - differing) as most
    from by_date, checks.limits
    where day = 'published'
)

select distinct subject
from with_limits
window onward as (partition by type, subject order by date desc)
qualify (differing > handful and differing >= most)
    or (sum(differing) over onward > handful and sum(differing) over onward >= sum(most) over onward)
