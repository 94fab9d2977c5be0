-- The last step in comparing two timetables, the old side and the new. Makes the tables and views of the result.
-- By now memory.pairs has the old and new dated journeys that are one changed journey, and memory.unpaired has those
-- without a partner. A date `is_covered` if the other side reaches it. Chosen and asked for mean passing the filter.
-- A journey's `example` is the first on its side that differs from it only in its dates. It stands for them all.
-- Runs after: timetable/compare/unpaired.sql

-- One row per dated journey that has changed and that the filter asks for.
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
        -- The round that paired the two says what has changed. journeys.sql lists what each round asks.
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

-- One row per change to a journey, whatever the number of dates that it is made on.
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

-- One row per change and side. A change concerns the operators and stops of its journey, both before and after.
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

-- The number of journeys on dates that the other side does not cover. A date may have several rows.
-- memory.surplus counts the journeys without an exact equal. On memory.lone_dates only one side has any of those, so
-- they were never listed in memory.unpaired.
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

-- One row per field that differs, of a stop, line or organisation that both sides have.
create view memory.object_changes as
select
    kind,
    new.id,
    new.name,
    replace(field, '_', ' ') as field,
    old.value as before,
    new.value as after,
    old.is_known and new.is_known as is_known
from (from memory.objects where side = 'old') as old
join (from memory.objects where side = 'new') as new using (kind, short_id, field)
where old.value is distinct from new.value
    and (old.is_chosen or new.is_chosen)
    -- The codespace of a quay plays no part, unless it is the national register's.
    and (
        field = 'quay'
        and split_part(old.value, ':', -1) = split_part(new.value, ':', -1)
        and not (is_national(old.value) or is_national(new.value))
    ) is not true;

-- Sums up a step that has `id`, `name`, `kind` and `days`. It gives one row per id, with its dated journeys by kind.
create macro tally_of(step) as table
select
    id,
    max(name) as name,
    sum(days) as total,
    coalesce(sum(days) filter (kind = 'added'), 0) as added,
    coalesce(sum(days) filter (kind = 'removed'), 0) as removed,
    coalesce(sum(days) filter (kind = 'retimed'), 0) as retimed,
    coalesce(sum(days) filter (kind = 'rerouted'), 0) as rerouted,
    coalesce(sum(days) filter (kind = 'moved'), 0) as moved,
    coalesce(sum(days) filter (kind = 'altered'), 0) as altered
from query_table(step)
group by id;
