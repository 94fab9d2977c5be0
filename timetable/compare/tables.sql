-- The working tables of a comparison of the timetables in the stores `old` and `new`.

-- Two things are the same if the last parts of their ids are, so a codespace plays no part,
-- unless a side needs it to tell two apart.
create table memory.short_ids as
with ids as (
    select
        'old' as side,
        id
    from (
        select id
        from old.stops

        union all

        select id
        from old.lines

        union all

        select id
        from old.operators

        union all

        select id
        from old.authorities
    )

    union all

    select
        'new',
        id
    from (
        select id
        from new.stops

        union all

        select id
        from new.lines

        union all

        select id
        from new.operators

        union all

        select id
        from new.authorities
    )
),

counted as (
    select
        side,
        id,
        split_part(id, ':', 2) as type,
        split_part(id, ':', -1) as part,
        count(*) over (partition by side, type, part) as uses
    from ids
),

named as (
    select
        side,
        id,
        if(max(uses) over (partition by type, part) > 1, id, part) as short_id
    from counted
),

-- A stop that the other side has no name for goes by its quay: a national one's id, which GTFS has for a stop_id,
-- or else its first stop's.
stops as (
    select
        side,
        id,
        if(is_national(quay_id), quay_id, min(short_id) over (partition by side, coalesce(quay_id, id))) as by_quay,
        short_id
    from (
        select
            'old' as side,
            id,
            quay_id
        from old.stops

        union all

        select
            'new',
            id,
            quay_id
        from new.stops
    )
    join named using (side, id)
),

shared_quays as (
    select by_quay from stops group by all having count(distinct side) = 2
)

select
    id,
    min(if(sides = 1 and by_quay in (from shared_quays), by_quay, short_id)) as short_id
from (
    select
        *,
        count(distinct side) over (partition by split_part(id, ':', 2), short_id) as sides
    from named
)
left join (
    select
        side,
        id,
        by_quay
    from stops
) using (side, id)
group by all;

create table memory.objects (
    side varchar,
    kind varchar,
    short_id varchar,
    id varchar,
    name varchar,
    field varchar,
    value varchar,
    is_known boolean,
    is_chosen boolean
);

create table memory.calls (side varchar, pattern_id varchar, position integer, stop varchar, details json);
create table memory.days (side varchar, calendar_key uhugeint, operating_date date);
create table memory.spans (side varchar, first_date date, last_date date);

create table memory.described_journeys (
    side varchar,
    id varchar,
    code varchar,
    line_id varchar,
    line_name varchar,
    operator varchar,
    operator_name varchar,
    pattern_id varchar,
    calendar_key uhugeint,
    days_later integer,
    start integer,
    details json,
    content_key uhugeint,
    likenesses ubigint[],
    is_chosen boolean
);

create table memory.pairs (date date, old_journey bigint, new_journey bigint, round integer);
