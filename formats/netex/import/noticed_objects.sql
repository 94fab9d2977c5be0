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
        rowid as assignment,
        file as own_file,
        notice_id,
        object_id as given_id
    from source.netex_notice_assignments
),

-- Passing times are far more than all other objects, so those that are named are found before their files are.
named_passing_times as (
    select
        assignments.*,
        'passing_time' as kind,
        journey_row_id::varchar as object_id,
        position,
        journey_row_id
    from assignments
    join source.netex_passing_times on id = given_id
),

-- Each assignment with each object that has the id that it names.
-- target.as_given gives an id as the input had it, without any suffix that the reader added.
named as (
    select
        assignments.*,
        kind,
        object_id,
        position,
        file
    from assignments
    join objects on target.as_given(id) = given_id

    union all

    select
        named_passing_times.* exclude (journey_row_id),
        file
    from named_passing_times
    join source.netex_journeys on row_id = journey_row_id
),

assigned as (
    -- If the assignment's own file has an object with that id, the assignment is for that one alone.
    select
        kind,
        object_id,
        position,
        notice_id
    from named
    qualify file = own_file
        or not bool_or(file = own_file) over (partition by assignment)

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
