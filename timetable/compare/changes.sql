-- What became of each dated journey that the filter asks for, and the same folded over the dates.

create table memory.dated_changes as
with sides as (
    select
        journey,
        example,
        days_later,
        is_chosen
    from memory.journeys
),

paired as (
    select
        ['altered', 'moved', 'retimed', 'retimed', 'rerouted', 'rerouted'][round] as kind,
        date,
        before.example as old_journey,
        after.example as new_journey
    from memory.pairs
    join sides as before on before.journey = pairs.old_journey
    join sides as after on after.journey = pairs.new_journey
    where (before.is_chosen and is_chosen_date(date - before.days_later))
        or (after.is_chosen and is_chosen_date(date - after.days_later))
)

select *
from paired

union all

select
    if(side = 'old', 'removed', 'added'),
    date,
    if(side = 'old', example, null),
    if(side = 'new', example, null)
from memory.unpaired
join sides using (journey)
where is_covered
    and is_asked_for;

create table memory.changes as
select
    hash(concat(old_journey, ' ', new_journey)) as id,
    kind,
    old_journey,
    new_journey,
    count(*) as days,
    min(date) as first_date
from memory.dated_changes
group by all;

-- A change concerns the operators and stops of its journey, before and after.
create view memory.concerned as
select
    changes.id,
    kind,
    days,
    side,
    operator,
    operator_name,
    pattern_id
from (
    select
        *,
        unnest([old_journey, new_journey]) as journey
    from memory.changes
) as changes
join memory.journeys using (journey);

create view memory.uncovered as
select
    side,
    date,
    journeys
from memory.surplus
semi join memory.lone_dates using (side, date)
where not is_covered
    and is_asked_for

union all

select
    side,
    date,
    1
from memory.unpaired
where not is_covered
    and is_asked_for;

create view memory.object_changes as
select
    kind,
    new.id,
    new.name,
    field,
    old.value as before,
    new.value as after,
    old.is_known and new.is_known as is_known
from (from memory.objects where side = 'old') as old
join (from memory.objects where side = 'new') as new using (kind, short_id, field)
where old.value is distinct from new.value
    and (old.is_chosen or new.is_chosen)
    and not list_contains(getvariable('skipped'), field);
