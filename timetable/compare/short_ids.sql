-- Decides which objects are the same in the two timetables (the sides) that `diff` compares, `old` and `new`.
-- One row per id of a stop, line or organisation on either side, with the short id by which the two sides are matched.
-- That is the id's last part, such as BOO, so that the codespace plays no part. Where one side has two objects with the
-- same last part, it is the whole id. A national quay is one of the national stop register, as NSR:Quay:1173.
-- Runs after: timetable/compare/tables.sql

create table memory.short_ids as
with ids as (
    select
        'old' as side,
        id
    from (
        select id from old.stops
        union all
        select id from old.lines
        union all
        select id from old.operators
        union all
        select id from old.authorities
    )

    union all

    select
        'new' as side,
        id
    from (
        select id from new.stops
        union all
        select id from new.lines
        union all
        select id from new.operators
        union all
        select id from new.authorities
    )
),

counted as (
    select
        side,
        id,
        split_part(id, ':', 2) as type,
        split_part(id, ':', -1) as last_part,
        count(*) over (partition by side, type, last_part) as uses
    from ids
),

shortened as (
    select
        side,
        id,
        type,
        if(max(uses) over (partition by type, last_part) > 1, id, last_part) as short_id
    from counted
),

with_sides as (
    select
        *,
        count(distinct side) over (partition by type, short_id) as sides
    from shortened
),

stops as (
    select
        'old' as side,
        id,
        quay_id
    from old.stops

    union all

    select
        'new' as side,
        id,
        quay_id
    from new.stops
),

-- A stop whose short id the other side lacks is matched by its quay. A national quay goes by its id, which GTFS has
-- for a stop_id. Any other quay goes by the short id of its first stop.
stop_quays as (
    select
        side,
        id,
        if(is_national(quay_id), quay_id, min(short_id) over (partition by side, coalesce(quay_id, id))) as by_quay
    from stops
    join shortened using (side, id)
),

shared_quays as (
    select by_quay from stop_quays group by all having count(distinct side) = 2
)

select
    id,
    min(if(sides = 1 and by_quay in (from shared_quays), by_quay, short_id)) as short_id
from with_sides
left join stop_quays using (side, id)
group by all
