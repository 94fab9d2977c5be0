-- One row per object with notices, whether they are assigned inside it or by reference. Where several files have an
-- object with that id, an assignment is for the one in its own file.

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
        found.* exclude (journey_row_id),
        file
    from (
        select
            assignments.*,
            'passing_time',
            journey_row_id::varchar,
            position,
            journey_row_id
        from assignments
        join source.netex_passing_times on id = given_id
    ) as found
    join source.netex_journeys on row_id = journey_row_id
),

assigned as (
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
