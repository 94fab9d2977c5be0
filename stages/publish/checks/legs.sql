-- One row per comparison and leg that is expected, or listed tonight, with whether the other side has it too.
-- Runs after: none

with last_listings as (
    select distinct on (flight, origin, departs_at::date) * exclude (publication)
    from checks.kept
    where publication is not null
    order by flight, origin, departs_at::date, publication desc, is_cancelled
),

-- A leg that the feed has cancelled is no loss, even if the feed later stops listing it.
tonight as (
    from checks.offered

    union all by name

    from (from last_listings where is_cancelled) as cancelled
    anti join checks.offered
        on offered.flight = cancelled.flight
        and offered.origin = cancelled.origin
        and offered.departs_at::date = cancelled.departs_at::date
),

sides as (
    select
        comparison,
        date,
        basis,
        true as is_expected,
        kept.* exclude (publication) replace (
            departs_at + to_days(date - expected_date) as departs_at,
            arrives_at + to_days(date - expected_date) as arrives_at
        )
    from checks.comparisons
    join checks.kept
        on kept.publication is not distinct from comparisons.publication
        and departs_at::date = expected_date
    where basis != 'itself'
        and (arrives_at + to_days(date - expected_date) > expected_until) is not true

    union all by name

    select
        comparison,
        date,
        basis,
        unnest(if(basis = 'itself', [true, false], [false])) as is_expected,
        tonight.*
    from checks.comparisons
    join tonight on departs_at::date = date
    where (departs_at > tonight_until) is not true
),

marked as materialized (
    select
        *,
        row_number() over () as id,
        not is_cancelled and row_number() over (
            partition by comparison, is_expected, airline, origin, destination, departs_at, arrives_at, is_cancelled
            order by flight
        ) > 1 as is_repeat
    from sides
    where departs_at > (select now from checks.terms)
),

compared as (
    select
        leg.id,
        epoch(other.departs_at - leg.departs_at) / 60 as later,
        epoch(other.arrives_at - leg.arrives_at) / 60 as lands_later,
        other.flight = leg.flight as has_its_number
    from (from marked where is_expected) as leg
    join (from marked where not is_expected) as other using (comparison, airline, origin, destination)
),

matches as (
    select
        id,
        bool_or(greatest(abs(later), abs(lands_later)) < if(has_its_number, 30, 1)) as is_matched,
        -- A wrong time zone moves a leg by whole hours, whatever number it is given.
        arg_min(later, (not has_its_number, abs(later), -later))
            filter (has_its_number or (later = lands_later and abs(later) in (60, 120))) as shift
    from compared
    group by id
)

select
    marked.* exclude (id),
    if(is_expected, is_matched is true, null) as is_matched,
    if(is_matched, null, shift) as shift,
    basis = 'published'
        and (flight, origin, departs_at::time) in (select (flight, origin, departs_at::time) from last_listings)
        as is_returning,
    (airline, origin, destination) not in (select (airline, origin, destination) from last_listings) as is_new_route
from marked
left join matches using (id)
-- A date that is compared with itself is expected to list each leg once.
where not (basis = 'itself' and is_expected and is_repeat)
