-- One row: how many flights $subject has from $date on in the time that both cover, in the last delivery that was
-- refused and in the one on offer.
-- Nullable: none
-- Runs after: stages/publish/checks/tables.sql

with legs as (
    select
        *,
        true as is_new
    from offered

    union all

    select
        *,
        false
    from last_refused
),

shared as (
    select min(ends_at) as ends_at
    from (select max(departs_at) as ends_at from legs group by is_new)
)

select
    count(*) filter (not is_new) as before,
    count(*) filter (is_new) as after
from legs, shared, terms
where concerns($subject, legs)
    and not is_excused(legs)
    and departs_at > greatest(now, $date::timestamp)
    and departs_at <= ends_at
