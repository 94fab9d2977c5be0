-- One row per column and id that finds nothing, with the ids that it could stand for.
-- find.ts makes the three tables that this reads. missed_ids has the references, and defined_ids the ids of each table
-- that they refer to (`referent`). unread_ids has the objects that the input defines and the reader does not read.
--
-- Two ids are similar if they differ only in capitals, leading zeros or spaces around them, or if one ends with the
-- other after a colon. A reference means an id if it lacks only that id's codespace or type, as Daily does for
-- ABC:DayType:Daily, or has only spaces more. `meant_id` is set if the reference means just one id.
-- An id that `is_unused` is defined by its own rows. It is listed only if it is similar to another.

with unread as (
    select
        id,
        min(element) as defined_as
    from unread_ids
    group by all
),

unused as (
    from missed_ids where is_unused
),

all_ids as (
    select distinct
        referent,
        id,
        false as is_defined
    from missed_ids
    anti join unread using (id)

    union all

    select
        referent,
        id,
        true
    from defined_ids
    anti join unused using (referent, id)
),

-- Each id whole, and from each of its colons on.
endings as materialized (
    select
        referent,
        id,
        is_defined,
        start = 1 as is_whole,
        regexp_replace(lower(array_to_string(parts[start:], ':')), '^0+(.)', '\1') as ending
    from (
        select
            *,
            string_split(trim(id), ':') as parts,
            unnest(generate_series(1, least(len(parts), 10))) as start
        from all_ids
    )
    where ending != ''
),

-- Two joins, since many ids may share an ending of which neither is the whole.
pairs as (
    select
        referent,
        missed.id,
        defined.id as similar_id
    from (from endings where not is_defined and is_whole) as missed
    join (from endings where is_defined) as defined using (referent, ending)

    union

    select
        referent,
        missed.id,
        defined.id
    from (from endings where not is_defined) as missed
    join (from endings where is_defined and is_whole) as defined using (referent, ending)
),

judged as (
    select
        *,
        similar_id = trim(id) or (
            ends_with(similar_id, ':' || trim(id))
            and regexp_matches(left(similar_id, -length(trim(id))), '[A-Za-z]:$')
        ) as is_meant
    from pairs
),

matches as (
    select
        referent,
        id,
        list_sort(list(similar_id)) as similar_ids,
        if(count(*) filter (is_meant) = 1, min(similar_id) filter (is_meant), null) as meant_id
    from judged
    group by all
)

select
    missed_ids.* exclude (is_unused),
    defined_as,
    similar_ids,
    meant_id
from missed_ids
left join unread using (id)
left join matches using (referent, id)
where not is_unused
    or similar_ids is not null
