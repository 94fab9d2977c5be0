-- One row per line, pattern, stop of a pattern, journey or passing time that has notices.
-- A notice is assigned inside the object, or by a NoticeAssignment elsewhere that names the object's id.
-- `object_id` is a line's id, or the row_id of a pattern or a journey. A stop or a passing time has its `position` too.

-- The objects that can have a notice inside them. A stop of a pattern goes by its pattern and its position.
with objects as not materialized (
    select
        'line' as kind,
        id as object_id,
        null::integer as position,
        id,
        file,
        notice_ids
    from source.netex_lines

    union all

    select
        'pattern',
        row_id,
        null,
        id,
        file,
        notice_ids
    from source.netex_patterns

    union all

    select
        'pattern_stop',
        pattern_row_id,
        position,
        id,
        file,
        notice_ids
    from source.netex_pattern_stops

    union all

    select
        'journey',
        row_id,
        null,
        id,
        file,
        notice_ids
    from source.netex_journeys
),

assignments as (
    select
        file,
        notice_id,
        object_id as given_id
    from source.netex_notice_assignments
),

-- The objects that some assignment names. Passing times are far more than all the others, so those that are named are
-- found before their files are.
-- target.as_given gives an id as the input had it, without any suffix that the reader added.
named as (
    select
        kind,
        object_id,
        position,
        target.as_given(id) as given_id,
        file
    from objects
    where target.as_given(id) in (select given_id from assignments)

    union all

    select
        'passing_time',
        journey_row_id::varchar,
        position,
        given_id,
        file
    from (
        select
            journey_row_id,
            position,
            id as given_id
        from source.netex_passing_times
        where id in (select given_id from assignments)
    )
    join source.netex_journeys on row_id = journey_row_id
),

-- If the assignment's own file has an object with that id, the assignment is for that one alone. The two cases are
-- joined apart, since every file of a delivery may have the same id.
assigned as (
    select
        kind,
        object_id,
        position,
        notice_id
    from assignments
    join named using (given_id, file)

    union all

    select
        kind,
        object_id,
        position,
        notice_id
    from (
        select distinct
            given_id,
            notice_id
        from assignments
        anti join named using (given_id, file)
    )
    join named using (given_id)

    union all

    select
        kind,
        object_id,
        position,
        unnest(notice_ids)
    from objects
)

select
    kind,
    object_id,
    position,
    list_sort(list(distinct notice_id)) as notice_ids
from assigned
where notice_id in (select id from target.imported_notices)
group by all
