-- Decides which objects are the same in the two timetables (the sides) that `diff` compares, `old` and `new`.
-- One row per side and id of a stop, stop place, zone, line, organisation or journey of a transfer, with the
-- short id by which the two sides are matched. That is the id's last part, such as BOO, so that the codespace plays no
-- part. Where one side has two objects with the same last part, it is the whole id.
-- A national quay is one of the national stop register, as NSR:Quay:1173.
-- Runs after: timetable/compare/tables.sql

-- The objects of one side. `gtfs_id` is the id that GTFS input gave an object.
create temp macro objects_of(side) as table
select
    id,
    name,
    gtfs ->> 'stop_id' as gtfs_id
from query_table(side || '.stops')
union all
select
    id,
    null as name,
    gtfs ->> 'stop_id' as gtfs_id
from query_table(side || '.stop_places')
union all
select
    id,
    name,
    gtfs ->> 'zone_id' as gtfs_id
from query_table(side || '.zones')
union all
select
    id,
    name,
    gtfs ->> 'route_id' as gtfs_id
from query_table(side || '.lines')
union all
select
    id,
    name,
    gtfs ->> 'agency_id' as gtfs_id
from query_table(side || '.operators')
union all
select
    id,
    name,
    gtfs ->> 'agency_id' as gtfs_id
from query_table(side || '.authorities')
union all
select
    id,
    name,
    gtfs ->> 'trip_id' as gtfs_id
from query_table(side || '.journeys')
where id in (select unnest([from_journey_id, to_journey_id]) from query_table(side || '.transfers'));

create table memory.short_ids as
with ids as (
    from objects_of('old') cross join (select 'old' as side)
    union all
    from objects_of('new') cross join (select 'new' as side)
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

shared_national_quays as (
    select quay_id from stops where is_national(quay_id) group by all having count(distinct side) = 2
),

counted as (
    select
        *,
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
        name,
        gtfs_id,
        if(max(uses) over (partition by type, last_part) > 1, id, last_part) as short_id
    from counted
),

-- An object has a namesake if the other side has its short id too. Two stops are no namesakes if they are at different
-- quays, and one of those is a national quay that both sides have: the stop there can be matched by its quay.
with_namesakes as (
    select
        shortened.*,
        count(distinct side) over alike = 2
            and not (
                bool_or(quay_id in (from shared_national_quays) is true) over alike
                and count(distinct coalesce(quay_id, '')) over alike = 2
            ) as has_namesake
    from shortened
    left join stops using (side, id)
    window alike as (partition by type, short_id)
),

-- An object whose id another has taken gets a suffix in a merge. The import of that merge's GTFS gives it another
-- suffix, or none. So two objects are the same if each is the only one on its side with that id from GTFS.
-- If either has a namesake, that outranks the id from GTFS unless the two have the same name.
-- The suffix is not just dropped, since a journey that moved from one namesake to the other would then go unseen.
same_in_gtfs as (
    select
        type,
        gtfs_id,
        min(short_id) filter (side = 'old') as old_short_id
    from with_namesakes
    where gtfs_id is not null
    group by all
    having count(*) = 2
        and count(distinct side) = 2
        and (not bool_or(has_namesake) or (count(name) = 2 and min(name) = max(name)))
),

-- Such a pair goes by the old one's short id. Any other new object that had that short id gives it up.
paired as (
    select
        side,
        id,
        type,
        gtfs_id,
        case
            when old_short_id is not null then old_short_id
            when (type, short_id) in (select (type, old_short_id) from same_in_gtfs) then id || ' (new)'
            else short_id
        end as short_id
    from with_namesakes
    left join same_in_gtfs using (type, gtfs_id)
),

-- The import respells an id from GTFS that the Nordic form forbids, and the user knows only the original. So a line or
-- an organisation goes by that, with any partner. Only a short id that it would mix up with another stays as it is.
originals as (
    select
        type,
        short_id,
        min(gtfs_id) filter (
            type in ('Line', 'Operator', 'Authority')
            and gtfs_id != id
            and not regexp_full_match(gtfs_id, '[\w-]+')
        ) as original
    from paired
    group by type, short_id
    qualify count(*) over (partition by type, coalesce(original, short_id)) = 1
        and (type, original) not in (select (type, short_id) from paired)
),

matched as (
    select
        side,
        id,
        coalesce(original, paired.short_id) as short_id,
        count(distinct side) over (partition by type, paired.short_id) = 2 as is_matched
    from paired
    left join originals using (type, short_id)
),

-- A stop whose short id the other side lacks is matched by its quay. A national quay goes by its id, which GTFS has
-- for a stop_id. Any other quay goes by the short id of its first stop.
stop_quays as (
    select
        side,
        id,
        if(is_national(quay_id), quay_id, min(short_id) over (partition by side, coalesce(quay_id, id))) as by_quay
    from stops
    join matched using (side, id)
),

shared_quays as (
    select by_quay from stop_quays group by all having count(distinct side) = 2
)

select
    side,
    id,
    if(not is_matched and by_quay in (from shared_quays), by_quay, short_id) as short_id
from matched
left join stop_quays using (side, id)
